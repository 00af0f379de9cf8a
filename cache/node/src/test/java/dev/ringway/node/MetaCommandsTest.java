package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetaCommandsTest {
  private final TestNode node = new TestNode();
  private final Wire ours = node.connect();

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void randomCommandsGetMemcachedsReplies() {
    Random random = new Random(1);
    try (RealServer server = RealServer.memcached();
        Wire real = Wire.to(server.port())) {
      for (int i = 0; i < 5000; i++) {
        String key = pick(random, "a", "b", "AAog/w== b");
        String request = randomRequest(random, key);
        assertThat(run(ours, key, request)).as(request).isEqualTo(run(real, key, request));
      }
    }
  }

  @Test
  void randomArithmeticGetsMemcachedsReplies() {
    Random random = new Random(2);
    try (RealServer server = RealServer.memcached();
        Wire real = Wire.to(server.port())) {
      for (int i = 0; i < 3000; i++) {
        List<String> flags = new ArrayList<>(List.of("k", "q", "Ox", "c", "t", "v", "J98"));
        // No T here: memcached 1.6.18 often loses it, as when the counter gains a digit.
        flags.addAll(List.of("N7999", pick(random, "C@", "C0", "C987654321")));
        flags.add(pick(random, "MI", "M+", "MD", "M-"));
        flags.add(pick(random, "D0", "D7", "D18446744073709551615"));
        String request = i % 8 == 0 ? "md n\r\n" : "ma n " + someOf(flags, random) + "\r\n";
        assertThat(run(ours, "n", request)).as(request).isEqualTo(run(real, "n", request));
      }
    }
  }

  private static String someOf(List<String> flags, Random random) {
    Collections.shuffle(flags, random);
    return String.join(" ", flags.subList(0, random.nextInt(flags.size())));
  }

  private static String randomRequest(Random random, String key) {
    String command = pick(random, "mg", "mg", "ms", "ms", "ms", "md");
    List<String> flags = new ArrayList<>(List.of("k", "q", "Ox" + random.nextInt(99), "c", "u"));
    flags.addAll(List.of("f", "h", "s", "t", "v", pick(random, "C@", "C@", "C987654321")));
    flags.add(pick(random, "F0", "F7", "F4294967295"));
    flags.add(pick(random, "T0", "T5999", "T2591999"));
    // After an append, memcached 1.6.18 returns a base64 key as raw bytes.
    boolean mayAppend = !key.endsWith(" b") && random.nextBoolean();
    flags.add(mayAppend ? pick(random, "MA", "MP") : pick(random, "ME", "MR", "MS"));
    String chosen = someOf(flags, random);
    if (!command.equals("ms")) {
      return command + " " + key + " " + chosen + "\r\n";
    }
    String value = pick(random, "", "x", "yz");
    String keyAndLength = key.replaceFirst("^\\S+", "$0 " + value.length());
    return "ms " + keyAndLength + " " + chosen + "\r\n" + value + "\r\n";
  }

  /** Puts the key's token for {@code @}, and hides what differs between any two servers. */
  private static String run(Wire server, String key, String request) {
    String reply = exchange(server, request.replace("@", token(server, key)));
    return reply
        .replace(" c" + token(server, key), " cTOKEN")
        .replaceAll(" t(\\d+)\\d\\d\\d", " t$1...");
  }

  private static String token(Wire server, String key) {
    String reply = server.ask("mg " + key + " c u\r\n").strip();
    return reply.equals("EN") ? "987654321" : reply.substring("HD c".length());
  }

  @Test
  void badRequestsGetMemcachedsErrors() {
    String script =
        """
        mg;md;ms;mg k v v;mg k !;mg k z;mg k Tx;mg k T;md k z;md k Cx;md k q q;mg *!*! b;mg YQ b
        md *!*! b;ms k 2 z|mn;ms k 2 Fx|mn;ms k 2 Cx|mn;ms k 2 MX|mn;ms k 2 MSS|mn;ms k 2 q Tx|mn
        ms *!*! 2 b|mn;ms k 2 c c|mn;mg k O#;md k O#;ms k 2 O#|mn;mg ######## v;md ########
        mg k Pproxy Lpath;ms k 1 T-1|v;mg k v;ms k 1 T2592001|v;mg k v;ms k 1|v;mg k v T-1;mg k
        ma;ma k MX;ma k Dx;ma k z;ma k MII;ms k 1|v;ma k;ma k q;ma n N0 v;ma n T-1 v;mg n
        lru_crawler;lru_crawler metadump;lru_crawler metadump what""";
    try (RealServer server = RealServer.memcached();
        Wire real = Wire.to(server.port())) {
      for (String line : script.split("[;\n]", -1)) {
        String request = line.replace("|", "\r\n").replace("#", "x".repeat(32)) + "\r\n";
        assertThat(exchange(ours, request)).as(line).isEqualTo(exchange(real, request));
      }
    }
  }

  @Test
  void readMarkLastsUntilTheNextValueInAnyProtocol() {
    ours.ask("ms k 1\r\nv\r\n");
    assertThat(ours.ask("mg k h u\r\n") + ours.ask("mg k h\r\n")).isEqualTo("HD h0\r\n".repeat(2));
    assertThat(ours.ask("mg k h T100\r\n") + ours.ask("mg k h\r\n"))
        .isEqualTo("HD h1\r\n".repeat(2));
    Wire redis = node.connect();
    for (int i = 0; i < 10; i++) {
      redis.call("SET", "k", "w");
      assertThat(ours.ask("mg k h u\r\n")).isEqualTo("HD h0\r\n");
      redis.call("GET", "k");
      assertThat(ours.ask("mg k h u\r\n")).isEqualTo("HD h1\r\n");
    }
  }

  @Test
  void idleTimeIsKeptFromWhenItIsFirstAskedFor() {
    ours.ask("ms k 1\r\nv\r\n");
    assertThat(after(100, "mg k l")).isEqualTo("HD l0");
    assertThat(after(7, "mg k l u")).isEqualTo("HD l7");
    assertThat(after(2, "mg k l")).isEqualTo("HD l9");
    after(50, "get k");
    assertThat(after(3, "mg k l")).isEqualTo("HD l3");
    after(50, "ms k 1\r\nw");
    assertThat(after(4, "mg k l")).isEqualTo("HD l4");
  }

  private String after(int seconds, String request) {
    node.millis.addAndGet(seconds * 1000L);
    return ours.ask(request + "\r\n").strip();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "1099511627776", "9223372036854775808", "18446744073709551615"})
  void chosenTokenLastsUntilTheNextWrite(String token) {
    String large = "v".repeat(40_000);
    for (String write :
        List.of("mg k N0 E@", "ms k 40000 E@|" + large, "md k I E@", "ms k 1 E@|5", "ma k E@")) {
      ours.ask(write.replace("@", token).replace("|", "\r\n") + "\r\n");
      assertThat(ours.ask("mg k T100\r\n")).startsWith("HD");
      assertThat(ours.ask("gets k\r\n").lines().findFirst().orElseThrow()).endsWith(" " + token);
      assertThat(ours.ask("mg k c\r\n").split("\\s", -1)).contains("c" + token);
      assertThat(ours.ask("ms k 1 C77 E78\r\nx\r\n")).isEqualTo("EX\r\n");
    }
    assertThat(node.connect().call("GET", "k")).isEqualTo("$1\r\n6\r\n");
    assertThat(ours.ask("cas k 0 0 1 " + token + "\r\nx\r\n")).isEqualTo("STORED\r\n");
    assertThat(ours.ask("cas k 0 0 1 " + token + "\r\ny\r\n")).isEqualTo("EXISTS\r\n");
  }

  @Test
  void writeWithAnEarlierChosenTokenIsStale() {
    assertThat(ours.ask("ms k 1 E10 c\r\nv\r\n")).isEqualTo("HD c10\r\n");
    assertThat(ours.ask("ms k 1 I C11\r\nw\r\n")).isEqualTo("EX\r\n");
    assertThat(ours.ask("ms k 1 I C9 E12\r\nw\r\n")).isEqualTo("HD\r\n");
    assertThat(ours.ask("mg k c\r\n")).isEqualTo("HD c12 X W\r\n");
  }

  @Test
  void flagsThatAreNewerThanTheComparedMemcachedWork() {
    assertThat(ours.ask("ms k 1 MA N100 F3\r\na\r\n")).isEqualTo("HD\r\n");
    assertThat(ours.ask("ms k 1 MA N5\r\nb\r\n")).isEqualTo("HD\r\n");
    assertThat(ours.ask("mg k v t f\r\n")).isEqualTo("VA 2 t100 f3\r\nab\r\n");
    assertThat(ours.ask("md k x I T30\r\n")).isEqualTo("HD\r\n");
    assertThat(ours.ask("mg k v t\r\n")).isEqualTo("VA 0 t30 X W\r\n\r\n");
    assertThat(ours.ask("me k\r\n")).matches("ME k exp=30 cas=\\d+ fetch=yes size=\\d+\r\n");
    assertThat(ours.ask("md k I T-1\r\n") + ours.ask("me k\r\n")).isEqualTo("HD\r\nEN\r\n");
  }

  @Test
  void textAndMetaCommandsShareItemsAndTokens() {
    String token = ours.ask("ms k 1 F7 T100 ME c\r\nv\r\n").strip().substring("HD c".length());
    assertThat(ours.ask("gets k\r\n")).isEqualTo("VALUE k 7 1 " + token + "\r\nv\r\nEND\r\n");
    node.millis.addAndGet(99_999);
    assertThat(ours.ask("mg aw== b t\r\n")).isEqualTo("HD t1\r\n");
    node.millis.addAndGet(1);
    assertThat(ours.ask("md k C" + token + "\r\n")).isEqualTo("NF\r\n");
  }

  @Test
  void valueAboveTheLimitRemovesOnlyWhatItWouldSurelyReplace() {
    String value = "v".repeat(TestNode.MAX_VALUE + 1);
    ours.ask("ms k 1\r\nv\r\n");
    assertThat(exchange(ours, "ms k " + value.length() + " ME\r\n" + value + "\r\nmg k\r\n"))
        .startsWith("SERVER_ERROR object too large for cache")
        .endsWith("\r\nHD\r\n");
    assertThat(exchange(ours, "ms k " + value.length() + "\r\n" + value + "\r\nmg k\r\n"))
        .endsWith("\r\nEN\r\n");
  }

  /** All that the server answers, which may be nothing. */
  private static String exchange(Wire server, String request) {
    StringBuilder replies = new StringBuilder();
    for (String reply = server.ask(request + "mn\r\n");
        !reply.equals("MN\r\n");
        reply = server.readMemcached()) {
      replies.append(reply);
    }
    return replies.toString();
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
