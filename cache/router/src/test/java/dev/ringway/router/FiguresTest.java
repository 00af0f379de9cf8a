package dev.ringway.router;

import static dev.ringway.pool.PoolSettings.Data.CACHE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.pool.Latency;
import dev.ringway.pool.ServerFigures;
import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.FaultProxy;
import dev.ringway.testkit.Packet;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The counters behind the metrics. */
class FiguresTest {
  private static final String A = Rig.keyOn(0);
  private static final String B = Rig.keyOn(1);

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void hitsAndMissesAreCountedByKeyInTextMetaAndBinary() {
    int port = rig.router(Protocol.MEMCACHED, rig.threeNodes());
    Wire text = rig.connect(port);
    Wire binary = rig.connect(port);
    text.ask("set " + A + " 0 0 1\r\na\r\n");

    text.ask("get " + A + "\r\n");
    text.ask("gets " + B + "\r\n");
    assertHitsAndMisses(1, 1);
    text.ask("get %s %s %s\r\n".formatted(A, B, A));
    assertHitsAndMisses(3, 2);
    text.ask("mg " + A + " v\r\n");
    text.ask("mg " + B + " v\r\n");
    text.ask("mg fresh v N30\r\n");
    assertHitsAndMisses(4, 4);
    Packet.get(A).ask(binary);
    Packet.get(B).ask(binary);
    assertHitsAndMisses(5, 5);
    text.ask("incr " + A + " 1\r\n");

    assertThat(figures())
        .extracting(PoolFigures::requests, PoolFigures::fragments, PoolFigures::errors)
        .containsExactly(10L, 2L, 1L);
  }

  @Test
  void hitsAndMissesAreCountedInBothVersionsOfRespAndInTransactions() {
    Wire client = rig.connect(rig.router(Protocol.RESP, rig.threeNodes()));
    client.call("SET", A, "-1");
    client.call("HSET", "hash", "field", "value");
    for (int version = 2; version <= 3; version++) {
      client.call("HELLO", Integer.toString(version));
      client.call("GET", A);
      client.call("GET", B);
      client.call("MGET", A, B, B);
      client.call("HGETALL", "hash");
      client.call("HGETALL", B);
    }
    assertHitsAndMisses(6, 8);

    client.call("MULTI");
    client.call("GET", A);
    client.call("MGET", A, B);
    client.call("EXEC");
    assertHitsAndMisses(8, 9);
  }

  @Test
  void aServersRequestsWaitInItsQueueUntilTheyAreAnswered() {
    FaultProxy server = rig.own(FaultProxy.to(rig.own(RealServer.memcached()).port()));
    Wire client = rig.connect(rig.router(Protocol.MEMCACHED, List.of(server.port())));
    String set = "set k 0 0 1\r\nv\r\n";
    client.ask(set);
    await().until(() -> ofServer(ServerFigures::responses) == 1);
    assertThat(ofServer(ServerFigures::requestBytes)).isEqualTo(set.length());
    assertThat(ofServer(ServerFigures::responseBytes)).isEqualTo("STORED\r\n".length());

    server.holdRequests();
    client.send("get k\r\nget k\r\nget j\r\n");
    await().until(() -> ofServer(ServerFigures::outQueue) == 3);
    assertThat(ofServer(ServerFigures::outQueueBytes)).isEqualTo("get k k j\r\n".length());
    server.release();

    await().until(() -> ofServer(ServerFigures::responses) == 4);
    assertThat(figures().servers().get(0))
        .extracting(
            ServerFigures::server,
            ServerFigures::requests,
            ServerFigures::connections,
            ServerFigures::inQueue,
            ServerFigures::outQueue,
            ServerFigures::outQueueBytes)
        .containsExactly("s0", 4L, 1L, 0L, 0L, 0L);
    Latency latency = figures().latency();
    assertThat(latency.count()).isEqualTo(4);
    assertThat(latency.sumSeconds()).isPositive();
    assertThat(latency.buckets()).extracting(Latency.Bucket::count).isSorted().endsWith(4L);
  }

  @Test
  void aServerThatStopsAndThenDiesShowsAsTimeoutsAnEofAndErrors() {
    RealServer server = rig.own(RealServer.memcached());
    var pool = Rig.pool(List.of(server.port()), CACHE, Duration.ofMillis(300), null, 0);
    Wire client = rig.connect(rig.router(Protocol.MEMCACHED, pool));
    await().until(() -> client.ask("delete k\r\n").equals("NOT_FOUND\r\n"));
    PoolFigures before = figures();

    server.pause();
    client.ask("get k\r\n");
    assertThat(figures().timeouts()).isEqualTo(before.timeouts() + 1);
    assertThat(figures().forwardErrors()).isEqualTo(before.forwardErrors() + 1);
    assertHitsAndMisses(0, 1);

    server.kill();
    await().until(() -> ofServer(ServerFigures::eofs) == 1);
    assertThat(ofServer(ServerFigures::connections) + ofServer(ServerFigures::outQueue)).isZero();
    long errors = ofServer(ServerFigures::errors);
    await()
        .until(
            () ->
                client.ask("delete k\r\n").startsWith("SERVER_ERROR")
                    && ofServer(ServerFigures::errors) > errors);
  }

  @Test
  void clientsAreCountedAsTheyComeAndByHowTheyGo() throws IOException {
    int port = rig.router(Protocol.RESP, List.of(rig.node()));
    Wire polite = rig.connect(port);
    try (Socket rude = new Socket(InetAddress.getLoopbackAddress(), port)) {
      await().until(() -> figures().clientConnections() == 2);
      polite.close();
      await().until(() -> figures().clientEofs() == 1);
      rude.setSoLinger(true, 0);
    }
    await().until(() -> figures().clientConnections() == 0);
    assertThat(figures().clientsAccepted()).isEqualTo(2);
    assertThat(figures().clientErrors()).isEqualTo(1);
  }

  private void assertHitsAndMisses(long hits, long misses) {
    assertThat(figures())
        .extracting(PoolFigures::hits, PoolFigures::misses)
        .containsExactly(hits, misses);
  }

  private long ofServer(ToLongFunction<ServerFigures> figure) {
    return figure.applyAsLong(figures().servers().get(0));
  }

  private PoolFigures figures() {
    return rig.lastRouter().figures().get(0);
  }
}
