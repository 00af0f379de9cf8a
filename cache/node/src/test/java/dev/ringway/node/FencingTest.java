package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.protocol.Deadline;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The two ways to make sure that an old request never runs: CLIENT KILL and deadlines. */
class FencingTest {
  private static final String LATE = Deadline.PASSED + "\r\n";

  private final TestNode node = new TestNode();
  private final Wire redis = node.connect();

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void listShowsWholeNamesUntilTheConnectionCloses() {
    Wire other = node.connect();
    String name = "n".repeat(200);
    other.call("CLIENT", "SETNAME", name);
    assertThat(other.call("CLIENT", "SETNAME", "a\nid=1")).contains("cannot contain spaces");
    assertThat(other.call("CLIENT", "SETNAME", "n".repeat(1025))).contains("1024 bytes");
    assertThat(redis.call("CLIENT", "LIST", "TYPE", "normal"))
        .contains("id=" + idOf(other) + " name=" + name + " ", "id=" + idOf(redis) + " name= ");
    other.close();
    await().until(() -> !redis.call("CLIENT", "LIST").contains(name));
  }

  @Test
  void killIsAnsweredInOrderAndSparesItsSender() {
    Wire victim = node.connect();
    String kill = Wire.resp("CLIENT", "KILL", "ID", idOf(victim));
    String killSelf = Wire.resp("CLIENT", "KILL", "ID", idOf(redis));
    redis.send(Wire.resp("PING") + kill + kill + killSelf + Wire.resp("INCRBY", "n", "7"));
    redis.shutdownOutput();
    assertThat(Stream.generate(redis::readLine).limit(5))
        .containsExactly("+PONG", ":1", ":0", ":0", ":7");
    assertThat(victim.closedByPeer()).isTrue();
  }

  @Test
  void nothingOfAKilledConnectionRunsAfterTheReply() {
    String writes = Wire.resp("INCR", "n").repeat(20_000);
    // Connections go to the threads in turn, so both the killer's and the other one get victims.
    for (int round = 0; round < 20; round++) {
      Wire victim = node.connect();
      String id = idOf(victim);
      String before = redis.call("GET", "n");
      CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> victim.send(writes));
      await()
          .pollInSameThread()
          .pollInterval(Duration.ofNanos(1000))
          .until(() -> !redis.call("GET", "n").equals(before));

      redis.send(Wire.resp("CLIENT", "KILL", "ID", id) + Wire.resp("GET", "n"));
      assertThat(redis.readLine()).isEqualTo(":1");
      String atKill = redis.readResp();
      sending.exceptionally(reset -> null).join();
      assertThat(victim.closedByPeer()).isTrue();
      assertThat(redis.call("GET", "n")).isEqualTo(atKill);
    }
  }

  @Test
  void lateRespRequestsAreDroppedAndLocalOnesRun() {
    redis.call("SET", "k", "kept");
    List<String> data =
        List.of("SET k late", "GET k", "MGET k k", "DEL k", "FLUSHALL", "DBSIZE", "SCAN 0");
    StringBuilder pipeline = new StringBuilder(Wire.resp("GET", "none"));
    pipeline.append(Wire.resp("DEADLINE", passedDeadline()));
    data.forEach(command -> pipeline.append(Wire.resp(command.split(" "))));
    redis.send(pipeline + Wire.resp("PING") + Wire.resp("DEADLINE", "0") + Wire.resp("GET", "k"));

    assertThat(redis.readResp() + redis.readResp()).startsWith("$-1\r\n:");
    data.forEach(command -> assertThat(redis.readResp()).as(command).isEqualTo("-ERR " + LATE));
    assertThat(redis.readResp() + redis.readResp()).startsWith("+PONG\r\n:");
    assertThat(redis.readResp()).isEqualTo("$4\r\nkept\r\n");
  }

  @Test
  void lateMemcachedRequestsGetOneReplyOrNone() {
    Wire memcached = node.connect();
    memcached.ask("set k 0 0 4\r\nkept\r\n");
    String far = "deadline " + Long.MAX_VALUE + "\r\nget none\r\n";
    memcached.send(far + "deadline " + passedDeadline() + "\r\nget k k\r\n");
    assertThat(Stream.generate(memcached::readLine).limit(4))
        .contains("END")
        .endsWith("SERVER_ERROR " + Deadline.PASSED);
    assertThat(memcached.ask("delete k noreply\r\nversion\r\n")).startsWith("VERSION");
    assertThat(memcached.ask("set k 0 0 1\r\nv\r\n")).isEqualTo("SERVER_ERROR " + LATE);
    int tooLarge = TestNode.MAX_VALUE + 1;
    memcached.ask("set k 0 0 " + tooLarge + "\r\n" + "v".repeat(tooLarge) + "\r\n");
    assertThat(redis.call("GET", "k")).isEqualTo("$4\r\nkept\r\n");
  }

  @Test
  void writeAfterAFreezeInTheMiddleOfItsBatchIsDropped() {
    redis.call("DEADLINE", "" + (now() + 700));
    AtomicInteger clockReads = new AtomicInteger();
    // The batch reads the node's clock at its start, and SCAN does again once it may run.
    node.beforeBatch =
        () -> {
          if (calledByScan() && clockReads.getAndIncrement() == 0) {
            long frozen = System.nanoTime();
            await().until(() -> System.nanoTime() - frozen > 710_000_000);
          }
        };
    redis.send(Wire.resp("SCAN", "0") + Wire.resp("SET", "k", "late"));
    redis.readResp();
    assertThat(redis.readResp()).isEqualTo("-ERR " + LATE);
    assertThat(node.connect().call("EXISTS", "k")).isEqualTo(":0\r\n");
  }

  private static boolean calledByScan() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(at -> at.getClassName().equals(RespScan.class.getName())));
  }

  private String passedDeadline() {
    return "" + await().pollInSameThread().until(this::now, now -> now > 0);
  }

  private long now() {
    return Long.parseLong(redis.call("DEADLINE", "0").substring(1).strip());
  }

  private static String idOf(Wire client) {
    return client.call("CLIENT", "ID").substring(1).strip();
  }
}
