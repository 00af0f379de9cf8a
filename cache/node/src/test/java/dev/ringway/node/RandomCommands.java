package dev.ringway.node;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Seeded RESP commands on a few keys, some of them wrong, whose replies hardly depend on a clock.
 */
final class RandomCommands {
  /**
   * A word in angle brackets is drawn from its list, and one in square brackets may be left out.
   */
  private static final List<String> SHAPES =
      List.of(
          """
          GET <key>;SET <key> <value>;SET <key> <value> [<set>] [<set>];SETNX <key> <value>
          SET <key> <value> <at> <time> [<set>];SETEX <key> <bad-time> <value>;GETDEL <key>
          GETSET <key> <value>;GETEX <key> [PERSIST];GETEX <key> <at> <time>;APPEND <key> <value>
          STRLEN <key>;GETRANGE <key> <index> <index>;SUBSTR <key> <index> <index>
          SETRANGE <key> <index> <value>;MGET <key> <key> [<key>];MSET <key> <value> <key> <value>
          MSETNX <key> <value> <key> <value>;LCS <key> <key> [<lcs>] [<lcs>]
          LCS <key> <key> IDX MINMATCHLEN <index> [WITHMATCHLEN];INCR <key>;DECR <key>
          INCRBY <key> <integer>;DECRBY <key> <integer>;INCRBYFLOAT decimal <decimal>
          INCRBYFLOAT <key> x;DEL <key> [<key>];UNLINK <key>;EXISTS <key> <key>;TOUCH <key> <key>
          TYPE <key>;EXPIREAT <key> <time> [<if>] [<if>];PEXPIREAT <key> <time>;EXPIRE <key> -1
          EXPIRETIME <key>;PEXPIRETIME <key>;PERSIST <key>;RENAME <key> <key>;RENAMENX <key> <key>
          COPY <key> <key> [REPLACE];COPY <key> <key> DB <db> [REPLACE];MOVE <key> <db>;SELECT <db>
          RESTORE <key> 0 junk [REPLACE] <hint> <index>;KEYS <one-key>;DBSIZE;<rare>
          HSET <key> <field> <value> [<field>] [<value>];HSET <key> <field> <value>
          HMSET <key> <field> <value> <field> <value>;HSETNX <key> <field> <value>
          HSET <key> <pairs>;HDEL <key> <fields>;HMGET <key> <fields>;HDEL <key> <field> [<field>]
          HGET <key> <field>;HMGET <key> <field> <field>;HGETALL <key>;HKEYS <key>;HVALS <key>
          HLEN <key>;HEXISTS <key> <field>;HSTRLEN <key> <field>;HINCRBY <key> <field> <integer>
          HINCRBYFLOAT <key> decimal <decimal>;HSCAN <key> <cursor> [<scan>] [<scan>]
          HRANDFIELD <key> <all> [WITHVALUES];HRANDFIELD missing;GET;HGET <key>;NOSUCH <value>
          MULTI;MULTI;EXEC;EXEC;EXEC;EXEC;DISCARD;WATCH <key> [<key>];WATCH <key>;UNWATCH
          PING [<value>];ECHO <value>;CLIENT GETNAME;CLIENT SETNAME <field>;HELLO <hello>
          COMMAND GETKEYS <asked> <key> [<key>];SETEX timed <seconds> v;PSETEX timed <millis> v
          SET timed v <in> [<set>];GETEX timed <in>;GETEX timed PERSIST;TTL timed;PTTL timed
          EXPIRE timed <seconds> [<if-any>];PEXPIRE timed <millis> [<if-any>];DEL timed
          PSETEX <key> <bad-time> <value>;PEXPIREAT <key> <time> <if>;AUTH <value>"""
              .split("[;\\n]", -1));

  private final Random random;

  RandomCommands(Random random) {
    this.random = random;
  }

  String[] next() {
    return expand(SHAPES.get(random.nextInt(SHAPES.size()))).toArray(String[]::new);
  }

  private List<String> expand(String shape) {
    List<String> words = new ArrayList<>();
    for (String word : shape.split(" ", -1)) {
      if (word.startsWith("[")) {
        words.addAll(
            random.nextBoolean() ? expand(word.substring(1, word.length() - 1)) : List.of());
      } else {
        words.addAll(word.startsWith("<") ? expand(draw(word)) : List.of(word));
      }
    }
    return words;
  }

  private String draw(String kind) {
    return switch (kind) {
      case "<key>" -> oneOf("a", "b", "c", "d", "e\r\n\u00ff");
      case "<one-key>" -> oneOf("a*", "?\r*", "\\b", "z*");
      case "<field>" -> oneOf("f", "g", "h", "", "f" + random.nextInt(40));
      case "<fields>" -> "<field> ".repeat(30).strip();
      case "<pairs>" -> "<field> <value> ".repeat(30).strip();
      case "<value>" ->
          oneOf("", "7", "-3", "007", "9223372036854775807", "abcabd", "xbadcab", "v".repeat(200));
      case "<integer>" -> oneOf("0", "1", "-5", "9223372036854775807", "1.5", "x");
      case "<decimal>" -> oneOf("0.5", "-1.25", "3", "2e2", "x");
      case "<index>" -> oneOf("0", "1", "3", "-1", "-2", "-300", "300", "x");
      case "<at>" -> oneOf("EXAT", "PXAT");
      case "<time>" -> oneOf("4000000000000", "4000000001000", "4000000002500", "0", "-1", "x");
      case "<seconds>" -> oneOf("5500", "20500");
      case "<millis>" -> oneOf("5500000", "20500000");
      case "<in>" -> oneOf("EX <seconds>", "PX <millis>");
      case "<if-any>" -> oneOf("NX", "XX");
      case "<bad-time>" -> oneOf("0", "-1", "x", "9223372036854775807");
      case "<set>" -> oneOf("NX", "XX", "get", "KEEPTTL", "WRONG");
      case "<if>" -> oneOf("NX", "XX", "GT", "LT");
      case "<lcs>" -> oneOf("LEN", "IDX", "WITHMATCHLEN", "WRONG");
      case "<db>" -> oneOf("0", "0", "1", "1", "15", "16", "-1", "x");
      case "<hint>" -> oneOf("IDLETIME", "FREQ");
      case "<cursor>" -> oneOf("0", "0", "5", "x");
      case "<scan>" -> oneOf("MATCH f*", "MATCH ?", "COUNT 1", "COUNT 0", "TYPE hash");
      case "<all>" -> oneOf("0", "1000", "x");
      case "<hello>" -> oneOf("2", "3", "3", "4");
      case "<asked>" -> oneOf("GET", "MGET", "RENAME", "PING", "NOSUCH");
      case "<rare>" -> oneOf("FLUSHDB", "FLUSHDB ASYNC", "FLUSHALL", "FLUSHDB NOW", "RESET");
      default -> throw new IllegalArgumentException(kind);
    };
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
