package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TrackingTest {
  private static final String EVERYTHING = "(everything)";
  private static final String OK = "+OK\r\n";

  private final TestNode node = new TestNode();
  private final Wire writer = node.connect();
  private final Wire subscriber = node.connect();

  @AfterEach
  void stop() {
    node.close();
  }

  private static String[] words(String command) {
    return command.split(" ", -1);
  }

  private static Wire subscribe(Wire wire, String options) {
    wire.call("HELLO", "3");
    assertThat(wire.call(words("CLIENT TRACKING ON BCAST" + options))).isEqualTo(OK);
    return wire;
  }

  /** Returns the pushes that come before the answer to a PING. */
  private static List<String> pushesTo(Wire wire) {
    List<String> pushes = new ArrayList<>();
    for (String next = wire.call("PING"); !next.equals("+PONG\r\n"); next = wire.readResp()) {
      pushes.add(next);
    }
    return pushes;
  }

  private static Set<String> heardBy(Wire wire) {
    Set<String> keys = new TreeSet<>();
    for (String push : pushesTo(wire)) {
      assertThat(push).startsWith(">2\r\n$10\r\ninvalidate\r\n");
      push.lines()
          .skip(3)
          .filter(line -> !line.startsWith("*") && !line.startsWith("$"))
          .forEach(line -> keys.add(line.equals("_") ? EVERYTHING : line));
    }
    return keys;
  }

  @Test
  void repliesAndPushesAreThoseOfRedis() {
    String script =
        """
        >CLIENT TRACKINGINFO;>CLIENT GETREDIR;>CLIENT TRACKING ON BCAST PREFIX b PREFIX a;\
        >CLIENT TRACKINGINFO;>CLIENT GETREDIR;SET a1 1;SET c 1;SET a1 2 NX;GET a1;INCR a1;\
        APPEND a1 x;EXPIRE a1 100;PERSIST a1;DEL a9;DEL a1;HSET b1 f 1;HDEL b1 f;SELECT 2;\
        SET a2 1;GETDEL a2;FLUSHDB;FLUSHALL;>CLIENT TRACKING on bcast prefix c;SET c 2;\
        >CLIENT TRACKING OFF;SET a1 1;>CLIENT TRACKING ON BCAST;>CLIENT TRACKINGINFO;SET z 1;\
        >HELLO 2;SET z 2;>CLIENT TRACKINGINFO;>RESET;>CLIENT TRACKINGINFO;>HELLO 3;SET z 3""";
    try (RealServer redis = RealServer.redis();
        Wire redisWriter = Wire.to(redis.port());
        Wire redisSubscriber = Wire.to(redis.port())) {
      for (String step : (">HELLO 3;" + script).split(";", -1)) {
        assertThat(play(step, writer, subscriber))
            .as(step)
            .isEqualTo(play(step, redisWriter, redisSubscriber));
      }
    }
  }

  /** A step that begins with {@code >} is the subscriber's. */
  private static String play(String step, Wire writer, Wire subscriber) {
    String reply =
        step.startsWith(">") ? subscriber.call(words(step.substring(1))) : writer.call(words(step));
    return (step.contains("HELLO") ? "" : reply) + pushesTo(subscriber);
  }

  @Test
  void everyKeyThatRedisAnnouncesForRandomCommandsIsAnnounced() {
    try (RealServer redis = RealServer.redis();
        Wire redisWriter = Wire.to(redis.port());
        Wire redisSubscriber = subscribe(Wire.to(redis.port()), "")) {
      subscribe(subscriber, "");
      List<String> commands =
          List.of(
              words(
                  "SET,K,1 MSET,K,1,K,2 RENAME,K,K COPY,K,K,REPLACE DEL,K,K INCR,K SETRANGE,K,2,x"
                      + " HSET,K,f,1 HINCRBY,K,g,1 HDEL,K,f GETSET,K,3 GETEX,K,EX,500 EXPIRE,K,-1"
                      + " UNLINK,K MSETNX,K,1,K,2 RENAMENX,K,K MOVE,K,1"));
      Random random = new Random(1);
      for (int i = 0; i < 500; i++) {
        String[] command =
            Stream.of(commands.get(random.nextInt(commands.size())).split(",", -1))
                .map(word -> word.equals("K") ? "k" + random.nextInt(5) : word)
                .toArray(String[]::new);
        String step = String.join(" ", command);
        assertThat(writer.call(command)).as(step).isEqualTo(redisWriter.call(command));
        assertThat(heardBy(subscriber)).as(step).isEqualTo(heardBy(redisSubscriber));
      }
    }
  }

  @Test
  void changesOverMemcachedsProtocolAreAnnounced() {
    subscribe(subscriber, " PREFIX k");
    for (String change :
        List.of(
            "set k 0 0 1\r\n1",
            "incr k 1",
            "append k 0 0 1\r\n1",
            "touch k 100",
            "gat 200 k",
            "ms k 1\r\n2",
            "ma k",
            "md k I",
            "md k",
            "mg k N30",
            "delete k")) {
      writer.ask(change + "\r\n");
      assertThat(heardBy(subscriber)).as(change).containsExactly("k");
    }
    writer.ask("flush_all\r\n");
    assertThat(heardBy(subscriber)).containsExactly(EVERYTHING);
  }

  @Test
  void aDelayedFlushIsAnnouncedWhenItHappens() {
    subscribe(subscriber, " PREFIX k");
    writer.ask("flush_all 10\r\n");
    assertThat(heardBy(subscriber)).isEmpty();

    node.millis.addAndGet(11_000);

    assertThat(subscriber.readResp()).endsWith("invalidate\r\n_\r\n");
  }

  @Test
  void anExpiredKeyIsAnnouncedThoughNobodyAsksForIt() {
    writer.call("SET", "k", "v", "EX", "10");
    subscribe(subscriber, " PREFIX k");

    node.millis.addAndGet(60_000);

    assertThat(subscriber.readResp()).endsWith("*1\r\n$1\r\nk\r\n");
  }

  /** Its later delete would find nothing, and so announce nothing. */
  @Test
  void anEvictedKeyIsAnnounced() {
    writer.call("SET", "k", "v");
    subscribe(subscriber, " PREFIX k");
    String value = "x".repeat(TestNode.MAX_VALUE);

    for (int i = 0; i < 200; i++) {
      writer.call("SET", "filler" + i, value);
    }

    assertThat(heardBy(subscriber)).containsExactly("k");
    assertThat(writer.call("DEL", "k")).isEqualTo(":0\r\n");
  }

  @Test
  void eachSubscriberHearsOfItsOwnPrefixesBeforeItsNextReply() {
    Random random = new Random(2);
    List<String> prefixes = List.of("", "a", "a", "ab", "aba", "abb", "b", "bab", "é");
    List<Wire> wires =
        prefixes.stream().map(p -> subscribe(node.connect(), " PREFIX " + p)).toList();
    for (int round = 0; round < 200; round++) {
      StringBuilder letters = new StringBuilder();
      random.ints(1 + random.nextInt(4), 0, 3).forEach(at -> letters.append("abé".charAt(at)));
      String key = letters.toString();
      writer.call("SET", key, "v");
      for (int i = 0; i < wires.size(); i++) {
        assertThat(heardBy(wires.get(i)))
            .as("'%s' under '%s'", key, prefixes.get(i))
            .isEqualTo(key.startsWith(prefixes.get(i)) ? Set.of(key) : Set.of());
      }
    }
  }

  @Test
  void aPushNeverOvertakesTheReplyThatItOutdates() {
    subscribe(subscriber, "");

    subscriber.send(Wire.resp("GET", "k") + Wire.resp("SET", "k", "v"));

    assertThat(subscriber.readResp() + subscriber.readResp()).isEqualTo("_\r\n" + OK);
    assertThat(heardBy(subscriber)).containsExactly("k");
  }

  @Test
  void moreKeysAtOnceThanAThreadNotesAreAnnouncedAsEverything() {
    subscribe(subscriber, "");
    List<String> request = new ArrayList<>(List.of("MSET"));
    for (int i = 0; i < Announcer.MAX_NOTED_BYTES / 4000 + 2; i++) {
      request.addAll(List.of("k".repeat(4000) + i, "v"));
    }

    assertThat(subscriber.call(request.toArray(String[]::new))).isEqualTo(OK);

    assertThat(heardBy(subscriber)).containsExactly(EVERYTHING);
  }

  @Test
  void aSubscriberThatDoesNotReadIsCutOff() {
    subscribe(subscriber, "").call("CLIENT", "SETNAME", "deaf");
    String sets = Wire.resp("SET", "k".repeat(4000), "v").repeat(250);

    await()
        .pollInterval(Duration.ofMillis(1))
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> {
              writer.send(sets);
              writer.read(250 * OK.length());
              return !writer.call("CLIENT", "LIST").contains("name=deaf");
            });

    assertThat(subscriber.closedByPeer()).isTrue();
  }

  @Test
  void whatIsNotServedIsRefusedWithTheCause() {
    assertThat(subscriber.call(words("CLIENT TRACKING ON BCAST"))).contains("send HELLO 3");
    subscribe(subscriber, " PREFIX ab");
    for (String option : List.of("NOLOOP", "OPTIN", "OPTOUT", "REDIRECT")) {
      assertRefused("ON BCAST " + option, "does not implement " + option);
    }
    assertRefused("ON", "not the keys that a client has read; use CLIENT TRACKING ON BCAST");
    assertRefused("MAYBE", "syntax error");
    assertRefused("ON BCAST PREFIX", "syntax error");
    assertRefused("ON BCAST PREFIX x PREFIX a", "Prefix 'ab' overlaps with 'a'");
    assertRefused("ON BCAST PREFIX " + "x".repeat(4097), "longer than any key");
    assertRefused("ON BCAST" + prefixes("x", Tracking.MAX_PREFIXES), "may track 1024 prefixes");

    writer.call(words("MSET x 1 ab 1"));
    assertThat(heardBy(subscriber)).containsExactly("ab");
  }

  @Test
  void prefixesAreLimitedAndComeFreeWhenTheirClientsLeave() {
    List<Wire> wires = new ArrayList<>();
    String[] request;
    String reply;
    do {
      Wire wire = node.connect();
      wires.add(wire);
      wire.call("HELLO", "3");
      request = words("CLIENT TRACKING ON BCAST" + prefixes(wires.size() + ":", 1024));
      reply = wire.call(request);
    } while (reply.equals(OK) && wires.size() < 20);
    assertThat(reply).contains("4096 different prefixes");

    Wire refused = wires.remove(wires.size() - 1);
    wires.forEach(Wire::close);

    String[] again = request;
    await().atMost(Duration.ofMinutes(1)).until(() -> refused.call(again).equals(OK));
  }

  private static String prefixes(String start, int count) {
    return String.join(
        "", IntStream.range(0, count).mapToObj(i -> " PREFIX " + start + i + "/").toList());
  }

  private void assertRefused(String options, String cause) {
    assertThat(subscriber.call(words("CLIENT TRACKING " + options)))
        .startsWith("-ERR")
        .contains(cause);
  }
}
