package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The RESP commands with which keys are listed and moved. */
class KeyTransferTest {
  private static final String BAD_PAYLOAD = "-ERR DUMP payload version or checksum are wrong\r\n";

  private final TestNode node = new TestNode();
  private final Wire redis = node.connect();
  private final Wire memcached = node.connect();

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void scanListsEveryKeyOnce() {
    node.fill(30_000);
    assertThat(scan(redis, "*", 1000))
        .isEqualTo(IntStream.range(0, 30_000).mapToObj(i -> "key:" + i).sorted().toList());
    assertThat(redis.call("SCAN", "0").lines().count()).as("about ten keys").isBetween(10L, 100L);
  }

  @Test
  void patternsMatchAsInRedis() {
    Random random = new Random(1);
    try (RealServer server = RealServer.redis();
        Wire real = Wire.to(server.port())) {
      for (int i = 0; i < 300; i++) {
        String key = text(random, "aabbc-]^\\*", 5);
        real.call("SET", key, "v");
        redis.call("SET", key, "v");
      }
      for (int i = 0; i < 1500; i++) {
        String pattern = text(random, "aabc***??[[]]^-\\", 7);
        assertThat(scan(redis, pattern, 1000)).as(pattern).isEqualTo(scan(real, pattern, 1000));
      }
    }
  }

  @Test
  void patternOfManyStarsIsQuickAndALongOneIsRefused() {
    redis.call("SET", "a".repeat(4000), "v");
    assertThat(scan(redis, "*a".repeat(500) + "b", 10)).isEmpty();
    assertThat(redis.call("SCAN", "0", "MATCH", "a".repeat(1025))).contains("1024 bytes");
  }

  @Test
  void repliesAreThoseOfRedis() {
    try (RealServer server = RealServer.redis()) {
      compare(
          server,
          """
          SCAN 0;SET k v;SCAN 0 TYPE string COUNT 100;SCAN 0 TYPE hash;SCAN x;SCAN 0 COUNT 0
          SCAN 0 COUNT x;SCAN 0 MATCH;SCAN 0 WHAT 1;DUMP none;MEMORY USAGE none
          MEMORY USAGE none SAMPLES 0;MEMORY USAGE k WHAT 0;RESTORE k 0 @;RESTORE k 0 junk
          RESTORE n 0 junk;RESTORE n -1 @;RESTORE n x @;RESTORE n 0 @ WHAT;RESTORE n 0 @;GET n;TTL n
          RESTORE n 500000 @ replace;TTL n;RESTORE n 0 @ REPLACE ABSTTL;TTL n
          RESTORE n 9000000000123 @ ABSTTL REPLACE;PEXPIRETIME n
          RESTORE n 1 @ ABSTTL REPLACE;EXISTS n;RESTORE n 1 @ ABSTTL;EXISTS n""");
    }
  }

  @Test
  void setIfEqualAnswersAsInValkey() {
    try (RealServer server = RealServer.valkey()) {
      compare(
          server,
          """
          SET k a IFEQ a;SET k a IFEQ a GET;EXISTS k;SET k a;SET k b IFEQ x;SET k b IFEQ aa;GET k
          SET k EX IFEQ a EX 500;TTL k;SET k c ifeq EX KEEPTTL GET;TTL k;SET k d IFEQ x GET;GET k
          SET k d IFEQ;SET k d IFEQ c NX;SET k d XX IFEQ c;SET k d IFEQ x IFEQ c;GETEX k IFEQ c
          GET k""");
    }
  }

  @Test
  void largestValueMovesWithItsFlagsAndExactExpiry() {
    String value = "\377\0\r\n".repeat(TestNode.MAX_VALUE / 4);
    memcached.ask("set k\t\351 4294967295 100 " + value.length() + "\r\n" + value + "\r\n");
    node.millis.addAndGet(1);
    assertThat(redis.call("PTTL", "k\t\351")).isEqualTo(":99999\r\n");
    assertThat(redis.call("RESTORE", "copy", "99999", dump(redis, "k\t\351"))).startsWith("+OK");

    assertThat(memcached.ask("get copy\r\n"))
        .isEqualTo("VALUE copy 4294967295 1048576\r\n" + value + "\r\nEND\r\n");
    assertThat(redis.call("PTTL", "copy")).isEqualTo(":99999\r\n");
    assertThat(redis.call("MEMORY", "USAGE", "copy")).isEqualTo(":1048604\r\n");
  }

  @Test
  void emptyKeyAndValueWithTheLatestExpiryMove() {
    redis.call("SET", "", "", "PXAT", "" + Long.MAX_VALUE);
    String left = redis.call("PTTL", "").substring(1).strip();
    node.millis.addAndGet(5);
    assertThat(redis.call("RESTORE", "", left, dump(redis, ""), "REPLACE")).startsWith("+OK");
    assertThat(redis.call("PEXPIRETIME", "")).isEqualTo(":" + Long.MAX_VALUE + "\r\n");
    assertThat(scan(redis, "*", 10)).containsExactly("");
  }

  @Test
  void damagedOrForeignPayloadIsRefusedAndReplacesNothing() {
    redis.call("SET", "k", "value");
    String payload = dump(redis, "k");
    for (int at = 0; at < payload.length(); at++) {
      char[] damaged = payload.toCharArray();
      damaged[at] = (char) (damaged[at] ^ 1);
      assertThat(redis.call("RESTORE", "k", "0", new String(damaged), "REPLACE"))
          .isEqualTo(redis.call("RESTORE", "k", "0", payload.substring(0, at), "REPLACE"))
          .isEqualTo(BAD_PAYLOAD);
    }
    assertThat(dump(redis, "k")).isEqualTo(payload);
    try (RealServer server = RealServer.redis();
        Wire real = Wire.to(server.port())) {
      real.call("SET", "k", "value");
      assertThat(redis.call("RESTORE", "n", "0", dump(real, "k"))).isEqualTo(BAD_PAYLOAD);
      assertThat(real.call("RESTORE", "n", "0", payload)).isEqualTo(BAD_PAYLOAD);
    }
  }

  private void compare(RealServer server, String script) {
    try (Wire real = Wire.to(server.port())) {
      for (String command : script.split("[;\n]", -1)) {
        assertThat(call(redis, command)).as(command).isEqualTo(call(real, command));
      }
    }
  }

  /** The word {@code @} stands for that server's dump of {@code k}. */
  private static String call(Wire server, String command) {
    return server.call(
        Stream.of(command.split(" "))
            .map(word -> word.equals("@") ? dump(server, "k") : word)
            .toArray(String[]::new));
  }

  private static String dump(Wire server, String key) {
    String reply = server.call("DUMP", key);
    return reply.substring(reply.indexOf('\n') + 1, reply.length() - 2);
  }

  private static List<String> scan(Wire server, String pattern, int count) {
    List<String> keys = new ArrayList<>();
    String cursor = "0";
    do {
      List<String> lines =
          server.call("SCAN", cursor, "MATCH", pattern, "COUNT", "" + count).lines().toList();
      cursor = lines.get(2);
      for (int line = 5; line < lines.size(); line += 2) {
        keys.add(lines.get(line));
      }
    } while (!cursor.equals("0"));
    return keys.stream().sorted().toList();
  }

  private static String text(Random random, String letters, int longest) {
    return random
        .ints(1 + random.nextInt(longest), 0, letters.length())
        .mapToObj(at -> letters.substring(at, at + 1))
        .collect(Collectors.joining());
  }
}
