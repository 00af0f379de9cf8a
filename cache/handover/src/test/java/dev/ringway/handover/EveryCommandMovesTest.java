package dev.ringway.handover;

import static dev.ringway.testkit.Wire.resp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.handover.Site.Member;
import dev.ringway.handover.Site.Party;
import dev.ringway.pool.Backend;
import dev.ringway.protocol.RespCommand;
import dev.ringway.ring.change.Step;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Redis's commands on keys that have yet to move, in any database and either version of RESP. */
@Execution(ExecutionMode.CONCURRENT)
class EveryCommandMovesTest {
  private static final long CRAWL = 1;
  private static final String FAR = "4000000000";

  /** A key's letter says what it holds. {@code @n} is missing. */
  private static final Map<Character, List<String>> FIXTURES =
      Map.of(
          's', List.of("SET @ 10"),
          'h', List.of("HSET @ f 1"),
          'l', List.of("RPUSH @ 3 1 2"),
          't', List.of("SADD @ 1"),
          'z', List.of("ZADD @ 1 a"),
          'g', List.of("GEOADD @ 10 50 a 11 51 b"),
          'p', List.of("PFADD @ a"),
          'x', List.of("XADD @ 1-1 f v", "XGROUP CREATE @ g 0"),
          'n', List.of());

  private static final List<String> COMMANDS =
      Stream.of(
              """
              GET @s; SET @s v GET; SETNX @s v; SETEX @s 9999 v; PSETEX @s 9999999 v; GETSET @s v; GETDEL @s; GETEX @s PERSIST
              APPEND @s v; STRLEN @s; GETRANGE @s 0 0; SUBSTR @s 0 0; SETRANGE @s 1 v; INCR @s; INCRBY @s 2; INCRBYFLOAT @s 0.5
              DECR @s; DECRBY @s 2; DELIFEQ @s 10; MGET @s @n @s2; MSET @s 1 @s2 2; MSETNX @n 1 @s 2; LCS @s @s2; DEL @s @s2
              UNLINK @s; EXISTS @s @n; TOUCH @s; TYPE @h; EXPIRE @s 9999; PEXPIRE @s 9999999; EXPIREAT @s FAR; PEXPIREAT @s FAR000
              TTL @s; PTTL @s; EXPIRETIME @s; PEXPIRETIME @s; PERSIST @s; DUMP @s; RESTORE @s 0 x; MEMORY USAGE @n; OBJECT ENCODING @s
              MOVE @s 3; COPY @s @s2; COPY @s @s2 DB 3; RENAME @s @s2; RENAMENX @s @s2; SORT @l STORE @l2; SORT_RO @l; GETBIT @s 2
              SETBIT @s 2 0; BITCOUNT @s; BITPOS @s 1; BITFIELD @s GET u8 0; BITFIELD_RO @s GET u8 0; BITOP AND @s @s2 @s3; PFADD @p a
              PFCOUNT @p @p2; PFMERGE @p @p2; HDEL @h f; HEXISTS @h f; HGET @h f; HGETALL @h; HINCRBY @h f 1; HINCRBYFLOAT @h f 0.5
              HKEYS @h; HLEN @h; HMGET @h f g; HMSET @h g 1; HRANDFIELD @h; HSCAN @h 0; HSET @h f 2; HSETNX @h f 2; HSTRLEN @h f
              HVALS @h; HEXPIRE @h 0 FIELDS 1 f; HPEXPIRE @h 0 FIELDS 1 f; HEXPIREAT @h FAR FIELDS 1 f; HPEXPIREAT @h FAR000 FIELDS 1 f
              HTTL @h FIELDS 1 f; HPTTL @h FIELDS 1 f; HEXPIRETIME @h FIELDS 1 f; HPEXPIRETIME @h FIELDS 1 f; HPERSIST @h FIELDS 1 f
              HGETEX @h FIELDS 1 f; HSETEX @h FIELDS 1 f 2; HGETDEL @h FIELDS 1 f; LINDEX @l 0; LINSERT @l AFTER 1 9; LLEN @l; LPOP @l
              LPOS @l 2; LPUSH @l 9; LPUSHX @l 9; LRANGE @l 0 -1; LREM @l 0 1; LSET @l 0 9; LTRIM @l 0 0; RPOP @l; RPUSH @l 9; RPUSHX @l 9
              LMOVE @l @l2 LEFT RIGHT; RPOPLPUSH @l @l2; LMPOP 2 @n @l LEFT; SADD @t 1 2; SCARD @t; SISMEMBER @t 1; SMEMBERS @t
              SMISMEMBER @t 1 2; SPOP @t; SRANDMEMBER @t; SREM @t 1; SSCAN @t 0; SMOVE @t @t2 1; SDIFF @t @t2; SDIFFSTORE @t @t2 @t3
              SINTER @t @t2; SINTERSTORE @t @t2 @t3; SUNION @n @t; SUNIONSTORE @t @n @t2; SINTERCARD 2 @t @t2; ZADD @z 2 a; ZCARD @z
              ZCOUNT @z 0 9; ZINCRBY @z 1 a; ZLEXCOUNT @z - +; ZMSCORE @z a; ZPOPMAX @z; ZPOPMIN @z; ZRANDMEMBER @z
              ZRANGE @z 0 -1 WITHSCORES; ZRANGEBYLEX @z - +; ZRANGEBYSCORE @z 0 9; ZRANK @z a; ZREM @z a; ZREMRANGEBYLEX @z - +
              ZREMRANGEBYRANK @z 0 0; ZREMRANGEBYSCORE @z 0 9; ZREVRANGE @z 0 -1; ZREVRANGEBYLEX @z + -; ZREVRANGEBYSCORE @z 9 0
              ZREVRANK @z a; ZSCAN @z 0; ZSCORE @z a; ZRANGESTORE @z @z2 0 -1; ZDIFF 2 @z @z2; ZINTER 2 @z @z2; ZINTERCARD 2 @z @z2
              ZMPOP 2 @n @z MIN; ZUNION 2 @z @z2 WITHSCORES; ZDIFFSTORE @z 2 @z2 @z3; ZINTERSTORE @z 2 @z2 @z3; ZUNIONSTORE @z 1 @n
              GEOADD @g 1 1 a; GEODIST @g a b; GEOHASH @g a; GEOPOS @g a; GEOSEARCH @g FROMMEMBER a BYRADIUS 1 km
              GEORADIUS_RO @g 10 50 1 km; GEORADIUSBYMEMBER_RO @g a 1 km; GEORADIUS @g 0 0 1 km STORE @g2
              GEORADIUSBYMEMBER @g a 1 km STORE @g2; GEOSEARCHSTORE @g @g2 FROMMEMBER a BYRADIUS 1 km; XACK @x g 1-1; XADD @x 1-1 f v
              XAUTOCLAIM @x g c 0 0; XCLAIM @x g c 0 1-1; XDEL @x 1-1; XLEN @x; XPENDING @x g; XRANGE @x - +; XREVRANGE @x + -
              XSETID @x 5-5; XTRIM @x MAXLEN 0; XGROUP DESTROY @x g; XINFO GROUPS @x; XREAD COUNT 1 STREAMS @x @x2 0 0
              XREADGROUP GROUP g c NOACK STREAMS @x >; EVAL SOURCE 1 @s; EVAL_RO SOURCE 1 @s; EVALSHA SHA 1 @s; EVALSHA_RO SHA 1 @s
              FCALL read 1 @s; FCALL_RO read 1 @s; WATCH @s"""
                  .split("; |\n"))
          .toList();

  /** Commands of Redis 8 that Valkey, the server here, lacks. */
  private static final Pattern NOT_IN_VALKEY =
      Pattern.compile("V.*|AR.*|DELEX|DIGEST|INCREX|MSETEX|X(ACKDEL|DELEX|NACK|CFGSET)");

  private static final String SOURCE = "return redis.call('GET', KEYS[1])";
  private static final String LIBRARY =
      "#!lua name=test\nredis.register_function{function_name='read', flags={'no-writes'},"
          + " callback=function(keys) return redis.call('GET', keys[1]) end}";
  private static final Pattern KEY = Pattern.compile("@\\w+");

  @Test
  void listHasEveryKeyedCommand() {
    Stream<String> keyed =
        Stream.of(RespCommand.values())
            .filter(RespCommand::hasKeys)
            .map(RespCommand::name)
            .filter(NOT_IN_VALKEY.asMatchPredicate().negate());

    assertThat(COMMANDS.stream().map(command -> command.split(" ", -1)[0]))
        .containsAll(keyed.toList());
  }

  @Test
  void everyKeyedCommandAnswersAsOneServerDoes() throws Exception {
    try (Site site = Site.of(Backend.VALKEY, 2);
        RealServer single = RealServer.valkey();
        Wire real = Wire.to(single.port())) {
      Party party = site.party();
      Member added = site.newMember();
      Wire ours = site.client(party).wire();
      Iterator<String> tags = site.keysOf(added, 2 * COMMANDS.size()).iterator();
      List<String> setup =
          new ArrayList<>(
              List.of(resp("SCRIPT", "LOAD", SOURCE), resp("FUNCTION", "LOAD", LIBRARY)));
      List<String> commands = new ArrayList<>();
      List<String> checks = new ArrayList<>();
      String sha = real.call("SCRIPT", "LOAD", SOURCE).lines().toList().get(1);
      for (String database : List.of("0", "5")) {
        Stream.of(setup, commands, checks).forEach(list -> list.add(resp("SELECT", database)));
        for (String form : COMMANDS) {
          String tag = "{" + tags.next() + "}";
          for (String key :
              KEY.matcher(form).results().map(found -> found.group().substring(1)).toList()) {
            // The other database has the same key, which MOVE and COPY must find there too.
            for (String each : form.endsWith(" 3") ? List.of("3", database) : List.of(database)) {
              setup.add(resp("SELECT", each));
              FIXTURES
                  .get(key.charAt(0))
                  .forEach(fixture -> setup.add(resp(fixture.replace("@", tag + key).split(" "))));
            }
            checks.add(
                key.startsWith("x")
                    ? resp("XRANGE", tag + key, "-", "+")
                    : resp("DUMP", tag + key));
          }
          commands.add(
              resp(
                  Stream.of(form.replace("@", tag).replace("FAR", FAR).split(" "))
                      .map(word -> Map.of("SOURCE", SOURCE, "SHA", sha).getOrDefault(word, word))
                      .toArray(String[]::new)));
        }
        commands.add(resp("UNWATCH"));
        commands.add(resp("HELLO", "3"));
      }
      compare(ours, real, setup);

      site.beginAdding(party, added, CRAWL);
      compare(ours, real, commands);
      assertThat(site.state().step()).isEqualTo(Step.MOVE);
      site.finish(party);

      compare(ours, real, checks);
    }
  }

  private static void compare(Wire ours, Wire real, List<String> commands) {
    ours.send(String.join("", commands));
    real.send(String.join("", commands));
    for (String command : commands) {
      String ourReply = ours.readResp();
      String realReply = real.readResp();
      if (!command.contains("HELLO")) {
        assertThat(ourReply)
            .as(command)
            .isEqualTo(realReply)
            .doesNotContain("unknown command", "wrong number", "syntax");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"RINGWAY", "REDIS"})
  void transactionsRenamesAndListingsStayRightThroughAChange(Backend backend) throws Exception {
    try (Site site = Site.of(backend, 2)) {
      Party first = site.party();
      Party second = site.party();
      Member added = site.newMember();
      List<String> moving = site.keysOf(added, 400);
      List<String> staying = site.keysOf(site.members.get(0), 3);
      List<Wire> clients =
          Stream.of(first, second, first, second).map(party -> site.client(party).wire()).toList();
      clients.forEach(client -> client.call("SELECT", "2"));
      Wire client = clients.get(0);
      Stream.concat(moving.stream(), staying.stream()).forEach(key -> client.call("SET", key, "0"));
      AtomicBoolean isChanging = new AtomicBoolean(true);
      List<AtomicInteger> rounds = Stream.generate(AtomicInteger::new).limit(3).toList();
      List<Runnable> works =
          List.of(
              () -> addOneUnderWatch(clients.get(1), moving.get(0)),
              () -> addOneUnderWatch(clients.get(2), moving.get(0)),
              () ->
                  assertThat(
                          exec(
                              clients.get(3),
                              resp("INCR", moving.get(1)),
                              resp("INCR", staying.get(0))))
                      .matches("\\*2\r\n(:\\d+\r\n)\\1"));
      List<CompletableFuture<Void>> workers =
          IntStream.range(0, works.size())
              .mapToObj(
                  worker ->
                      CompletableFuture.runAsync(
                          () -> {
                            for (; isChanging.get(); rounds.get(worker).incrementAndGet()) {
                              works.get(worker).run();
                            }
                          },
                          task -> new Thread(task).start()))
              .toList();

      try {
        site.beginAdding(first, added, CRAWL);
        int before = rounds.get(0).get() + rounds.get(1).get();
        for (int i = 2; i < 100; i++) {
          String other = i % 2 == 0 ? staying.get(1) : moving.get(i + 100);
          assertThat(
                  client.call("RENAME", moving.get(i), other)
                      + client.call("COPY", other, moving.get(i)))
              .isEqualTo("+OK\r\n:1\r\n");
        }
        assertThat(client.call("KEYS", "*")).startsWith("*403\r\n");
        Site.soon().until(() -> rounds.get(0).get() + rounds.get(1).get() > before + 20);
        assertThat(site.state().step()).isEqualTo(Step.MOVE);
        first.steward().setRate(500);
        while (site.state().change() != null) {
          assertThat(client.call("KEYS", "*")).startsWith("*403\r\n");
        }
      } finally {
        isChanging.set(false);
      }
      workers.forEach(CompletableFuture::join);

      assertThat(numberIn(client.call("GET", moving.get(0))))
          .isEqualTo(rounds.get(0).get() + rounds.get(1).get());
      assertThat(numberIn(client.call("GET", moving.get(1)))).isEqualTo(rounds.get(2).get());
    }
  }

  private static void addOneUnderWatch(Wire client, String key) {
    String reply;
    do {
      assertThat(client.call("WATCH", key)).isEqualTo("+OK\r\n");
      reply =
          exec(client, resp("SET", key, Integer.toString(numberIn(client.call("GET", key)) + 1)));
    } while (reply.equals("*-1\r\n"));
    assertThat(reply).isEqualTo("*1\r\n+OK\r\n");
  }

  private static int numberIn(String bulk) {
    return Integer.parseInt(bulk.lines().toList().get(1));
  }

  private static String exec(Wire client, String... commands) {
    client.send(resp("MULTI") + String.join("", commands) + resp("EXEC"));
    IntStream.rangeClosed(0, commands.length).forEach(queued -> client.readResp());
    return client.readResp();
  }
}
