package dev.ringway.router;

import dev.ringway.testkit.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded requests, right and wrong, on a few keys. No reply to them depends on the time. */
final class RandomCommands {
  private static final String FAR_SECONDS = "4000000000|4000000001|4100000000|1|0|-5|x";
  private static final String FAR_MILLIS = "4000000000000|4000000000499|4000000000500|1|0|x";
  private static final String NUMBERS =
      "0|1|-1|7|-3|100|9223372036854775807|-9223372036854775808|x";
  private static final String INDEXES = "0|1|2|5|-1|-2|-100|100|x";
  private static final String VALUES = "|a|hello world|0|10|-7|007|9223372036854775806|a\r\nb";
  private static final String FIELDS = "f|g|";

  private final Random random;

  RandomCommands(long seed) {
    random = new Random(seed);
  }

  String resp() {
    String key = key();
    return switch (random.nextInt(32)) {
      case 0, 1 -> command(one("GET|get|GETDEL|STRLEN|TYPE|PERSIST|INCR|DECR"), key);
      case 2, 3 -> command(one("SET|SETNX|GETSET|APPEND"), key, one(VALUES));
      case 4, 5 -> command("SET", key, one(VALUES), some("NX|xx|GET|KEEPTTL|PERSIST|EX"));
      case 6 -> command("SET", key, one(VALUES), some("NX|XX|GET|KEEPTTL"), expiryOption());
      case 7 -> command("GETEX", key, random.nextBoolean() ? expiryOption() : some("PERSIST|NX"));
      case 8 -> command(one("INCRBY|DECRBY"), key, one(NUMBERS));
      case 9 -> command("INCRBYFLOAT", "float", one("0.5|-1.25|3|1e2|0.125|x|"));
      case 10 -> command(one("GETRANGE|SUBSTR"), key, one(INDEXES), one(INDEXES));
      case 11 -> command("SETRANGE", key, one(INDEXES), one(VALUES));
      case 12 -> command("EXPIREAT", key, one(FAR_SECONDS), some("NX|XX|GT|LT|ZZ"));
      case 13 -> command("PEXPIREAT", key, one(FAR_MILLIS), some("NX|XX|GT|lt"));
      case 14 -> command(one("EXPIRETIME|PEXPIRETIME"), key);
      case 15 -> command(one("EXPIRE|PEXPIRE"), key, one("0|-1|x|9223372036854775807"));
      case 16, 17 -> command(one("MGET|MGET|DEL|UNLINK|EXISTS|TOUCH"), keys());
      case 18 -> command("MSET", key, one(VALUES), key(), one(VALUES), some("odd"));
      case 19 -> command("MSETNX", "{t}" + key, one(VALUES), "{t}" + key(), one(VALUES));
      case 20 -> command(one("SETEX|PSETEX"), key, one("0|-1|x"), one(VALUES));
      case 21 -> command(one("HSET|HMSET|HSETNX"), key, one(FIELDS), one(VALUES));
      case 22 -> command(one("HGET|HEXISTS|HSTRLEN|HDEL|HMGET"), key, one(FIELDS), some(FIELDS));
      case 23 -> command(one("HGETALL|HKEYS|HVALS|HLEN"), key);
      case 24 -> command("HINCRBY", key, one(FIELDS), one(NUMBERS));
      case 25 -> command("RENAME", key, key());
      case 26 -> command(one("RENAMENX|COPY|LCS"), "{t}" + key, "{t}" + key());
      case 27 -> command("SELECT", one("0|0|1|15|16|x"));
      case 28 -> command("KEYS", key + one("|x*"));
      case 29 -> command("MOVE", key, one("0|1"));
      case 30 -> random.nextInt(20) == 0 ? command(one("FLUSHDB|FLUSHALL")) : command("UNWATCH");
      default -> command(one("GET|PING|ECHO|DBSIZE|nonsense|SETEX"), some("a|b"));
    };
  }

  /** Ends in a request that is always answered, since those with noreply are not. */
  String memcached() {
    String key = key();
    String value = one("|a|hello world|a\r\nEND\r\n");
    String item = "%s %s %s %d".formatted(key, one("0|5|4294967295"), expiry(), value.length());
    String write = one("set|set|add|replace|append|prepend") + " " + item;
    return switch (random.nextInt(12)) {
      case 0, 1, 2 -> one("get|get|gat 0|gat 3000") + " " + String.join(" ", keys()) + "\r\n";
      case 3, 4, 5 -> write + "\r\n" + value + "\r\n";
      case 6 -> write + " noreply\r\n" + value + "\r\nget  " + key + " \n";
      case 7 -> one("delete " + key + "|touch " + key + " " + expiry()) + "\r\n";
      case 8 -> "cas " + item + " 987654321\r\n" + value + "\r\n";
      case 9 -> "set count 0 0 2\r\n" + one("10|99|x1") + "\r\n";
      case 10 -> one("incr|decr") + " count " + one("1|50|18446744073709551615|x") + "\r\n";
      default -> one("nonsense|get|touch a|touch a x|incr a|verbosity 0|delete count") + "\r\n";
    };
  }

  private String expiry() {
    return one("0|0|3000|-1|2000000000");
  }

  private List<String> expiryOption() {
    return random.nextBoolean()
        ? List.of("EXAT", one("4000000000|4100000000"))
        : List.of("pxat", one("4000000000123|4000000000999"));
  }

  private String key() {
    return "k" + random.nextInt(12);
  }

  private List<String> keys() {
    return random.ints(1 + random.nextInt(10)).mapToObj(unused -> key()).toList();
  }

  private String one(String choices) {
    String[] all = choices.split("\\|", -1);
    return all[random.nextInt(all.length)];
  }

  private List<String> some(String choices) {
    return random.ints(random.nextInt(3)).mapToObj(unused -> one(choices)).toList();
  }

  private static String command(Object... parts) {
    List<String> arguments = new ArrayList<>();
    for (Object part : parts) {
      (part instanceof List<?> several ? several : List.of(part))
          .forEach(argument -> arguments.add((String) argument));
    }
    return Wire.resp(arguments.toArray(String[]::new));
  }
}
