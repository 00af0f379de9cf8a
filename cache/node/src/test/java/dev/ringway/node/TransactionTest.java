package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.protocol.Deadline;
import dev.ringway.testkit.Wire;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionTest {
  private static final String CONFLICT = "*-1\r\n";

  private final TestNode node = new TestNode();
  private final Wire client = node.connect();
  private final Wire other = node.connect();

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void anotherThreadNeverSeesHalfOfOne() {
    List<String> keys = List.of("a", "b", "c", "d", "e", "f");
    String[] increments = keys.stream().map(key -> "INCR " + key).toArray(String[]::new);
    transact(client, increments);
    CompletableFuture<Void> writing =
        inBackground(() -> IntStream.range(1, 2000).forEach(i -> transact(client, increments)));
    do {
      assertThat(other.call("MGET", "a", "b", "c", "d", "e", "f").lines().distinct()).hasSize(3);
    } while (!writing.isDone());
    writing.join();
    assertThat(other.call("GET", "f")).isEqualTo("$4\r\n2000\r\n");
  }

  @Test
  void anExecWithAnArgumentEndsTheTransaction() {
    client.call("MULTI");
    client.call("SET", "k", "v");
    assertThat(client.call("EXEC", "now")).startsWith("-EXECABORT").contains("wrong number");
    assertThat(client.call("GET", "k")).isEqualTo("$-1\r\n");
  }

  @Test
  void watchLosesNoUpdateBetweenThreads() {
    client.call("SET", "n", "0");
    CompletableFuture<Void> rival = inBackground(() -> addByWatching(other, 500));
    addByWatching(client, 500);
    rival.join();
    assertThat(client.call("GET", "n")).isEqualTo("$4\r\n1000\r\n");
  }

  @Test
  void watchSeesAKeyThatCameAndWentByMemcached() {
    client.call("WATCH", "k");
    other.ask("set k 0 0 1\r\nv\r\n");
    other.ask("delete k\r\n");
    assertThat(transact(client, "SET k mine")).isEqualTo(CONFLICT);
    assertThat(transact(client, "GET k")).isEqualTo("*1\r\n$-1\r\n");
  }

  @Test
  void watchSeesAKeyExpire() {
    client.call("SET", "k", "v", "PX", "10");
    client.call("WATCH", "k");
    node.millis.addAndGet(10);
    assertThat(transact(client, "SET k mine")).isEqualTo(CONFLICT);
  }

  @Test
  void commandsOnAllKeysRunInsideOne() {
    assertThat(transact(client, "SET k v", "SCAN 0", "RANDOMKEY", "FLUSHDB", "DBSIZE", "INFO"))
        .startsWith("*6\r\n+OK\r\n*2\r\n$1\r\n0\r\n*1\r\n$1\r\nk\r\n$1\r\nk\r\n+OK\r\n:0\r\n")
        .contains("run_id:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"LPUSH l v", "CLIENT KILL ID 1"})
  void nothingRunsOfOneWithARefusedCommand(String refused) {
    assertThat(transact(client, "SET k v", refused)).startsWith("-EXECABORT");
    assertThat(client.call("EXISTS", "k")).isEqualTo(":0\r\n");
  }

  @Test
  void oneAboveTheLimitIsRefusedAndItsRoomComesBack() {
    String set = "SET k " + "v".repeat(TestNode.MAX_VALUE);
    client.call("MULTI");
    assertThat(Stream.generate(() -> client.call(set.split(" "))).limit(66))
        .filteredOn(reply -> reply.startsWith("-"))
        .singleElement()
        .asString()
        .contains("split it");
    assertThat(client.call("EXEC")).startsWith("-EXECABORT");
    assertThat(transact(client, "EXISTS k", set)).isEqualTo("*2\r\n:0\r\n+OK\r\n");
  }

  @Test
  void lateExecRunsNothingAndEndsTheTransaction() {
    client.call("MULTI");
    client.call("SET", "k", "late");
    passDeadline();
    assertThat(client.call("EXEC")).contains(Deadline.PASSED);
    client.call("DEADLINE", "0");
    assertThat(client.call("EXISTS", "k")).isEqualTo(":0\r\n");
  }

  @Test
  void execAfterAFailedWatchIsAConflict() {
    passDeadline();
    assertThat(client.call("WATCH", "k")).contains(Deadline.PASSED);
    client.call("DEADLINE", "0");
    assertThat(transact(client, "SET k v")).isEqualTo(CONFLICT);
  }

  @Test
  void killedClientsTransactionNeverRuns() {
    String id = client.call("CLIENT", "ID").substring(1).strip();
    client.call("MULTI");
    client.call("SET", "k", "v");
    assertThat(other.call("CLIENT", "KILL", "ID", id)).isEqualTo(":1\r\n");
    assertThat(client.closedByPeer()).isTrue();
    assertThat(other.call("EXISTS", "k")).isEqualTo(":0\r\n");
  }

  private void passDeadline() {
    await().until(() -> !client.call("DEADLINE", "1").equals(":0\r\n"));
  }

  private static void addByWatching(Wire wire, int times) {
    for (int won = 0; won < times; ) {
      wire.call("WATCH", "n");
      int read = Integer.parseInt(wire.call("GET", "n").lines().toList().get(1));
      won += transact(wire, "SET n " + (read + 1)).equals(CONFLICT) ? 0 : 1;
    }
  }

  private static CompletableFuture<Void> inBackground(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }

  /** Returns the reply to EXEC. */
  private static String transact(Wire wire, String... commands) {
    StringBuilder requests = new StringBuilder(Wire.resp("MULTI"));
    Stream.of(commands).forEach(command -> requests.append(Wire.resp(command.split(" "))));
    wire.send(requests + Wire.resp("EXEC"));
    IntStream.rangeClosed(0, commands.length).forEach(queued -> wire.readResp());
    return wire.readResp();
  }
}
