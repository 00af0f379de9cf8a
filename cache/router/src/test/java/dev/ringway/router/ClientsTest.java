package dev.ringway.router;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Clients share the connections to the servers, and must not notice each other. */
class ClientsTest {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void manyClientsEachGetTheirOwnRepliesInOrder() {
    int port = rig.router(Protocol.RESP, rig.threeNodes());
    List<Wire> clients = Stream.generate(() -> rig.connect(port)).limit(50).toList();
    for (int id = 0; id < clients.size(); id++) {
      StringBuilder pipeline = new StringBuilder();
      for (int i = 0; i < 500; i++) {
        String key = id + ":" + i;
        pipeline.append(Wire.resp("SET", key, key)).append(Wire.resp("GETDEL", key));
      }
      clients.get(id).send(pipeline.toString());
    }
    for (int id = 0; id < clients.size(); id++) {
      for (int i = 0; i < 500; i++) {
        assertThat(clients.get(id).readResp() + clients.get(id).readResp())
            .startsWith("+OK")
            .endsWith("\n" + id + ":" + i + "\r\n");
      }
    }
    assertThat(clients.get(0).call("DBSIZE")).isEqualTo(":0\r\n");
  }

  @Test
  void clientThatReadsNothingIsHeldWhileOthersAreServed() {
    int port = rig.router(Protocol.RESP, rig.threeNodes());
    Wire greedy = rig.connect(port);
    Wire other = rig.connect(port);
    other.call("SET", "k", "v".repeat(10_000));
    String pair = Wire.resp("GET", "k") + Wire.resp("INCR", "n");
    var sending = CompletableFuture.runAsync(() -> greedy.send(pair.repeat(30_000)));

    AtomicInteger served = new AtomicInteger(-1);
    await()
        .pollInterval(Duration.ofMillis(300))
        .until(
            () -> count(other.call("INCRBY", "n", "0")),
            now -> served.getAndSet(now) == now && now > 0);
    assertThat(served.get()).isLessThan(15_000);

    for (int i = 1; i <= 30_000; i++) {
      assertThat(greedy.readResp()).hasSize(10_010);
      assertThat(count(greedy.readResp())).isEqualTo(i);
    }
    sending.join();
  }

  @Test
  void clientThatLeavesEarlyDisturbsNobody() {
    int port = rig.router(Protocol.RESP, rig.threeNodes());
    Wire staying = rig.connect(port);
    staying.call("MSET", "a", "theirs", "b", "mine");
    for (int i = 0; i < 100; i++) {
      try (Wire leaving = Wire.to(port)) {
        leaving.send(Wire.resp("MGET", "a", "c", "d").repeat(50) + "*2\r\n$3\r\nGE");
      }
      assertThat(staying.call("GET", "b")).isEqualTo("$4\r\nmine\r\n");
    }
  }

  @Test
  void repliesArriveBeforeAQuitAnEndOfInputOrAProtocolError() {
    int port = rig.router(Protocol.RESP, rig.threeNodes());
    for (String ending : List.of("QUIT\r\nGET k\r\n", "", "*1\r\n:1\r\nGET k\r\n")) {
      Wire client = rig.connect(port);
      client.send("GET k\r\n".repeat(3000) + ending);
      client.shutdownOutput();
      assertThat(client.read(3000 * 5)).isEqualTo("$-1\r\n".repeat(3000));
      if (!ending.isEmpty()) {
        assertThat(client.readLine()).matches("\\+OK|-ERR Protocol error.*");
      }
      assertThat(client.closedByPeer()).isTrue();
    }
  }

  @Test
  void badMemcachedRequestsShiftNoReplies() {
    Wire client = memcachedPool();
    client.ask("set k 0 0 2\r\nok\r\n");
    for (String bad :
        List.of(
            "set big 0 0 2000000\r\n" + "get k\r\n\n".repeat(250_000) + "\r\n",
            "set " + "k".repeat(251) + " 0 0 5\r\nget k\r\n",
            "set a\0b 0 0 5\r\nget k\r\n",
            "set a 0 0 1\r\nabc",
            "get k " + "k".repeat(251) + "\r\n",
            "delete k 10\r\n",
            "shutdown\r\n")) {
      assertThat(client.ask(bad + "get k\r\n")).contains("ERROR");
      assertThat(client.readMemcached()).isEqualTo("VALUE k 0 2\r\nok\r\nEND\r\n");
    }
  }

  @Test
  void tokenThatAClientChoseComesBackAsItWas() {
    Wire client = rig.connect(rig.router(Protocol.MEMCACHED, rig.threeNodes()));
    assertThat(client.ask("ms k 1 E42 c\r\nv\r\n")).isEqualTo("HD c42\r\n");
    assertThat(client.ask("ms k 1 C42 E43\r\nw\r\n")).isEqualTo("HD\r\n");
    assertThat(client.ask("gets k\r\n")).isEqualTo("VALUE k 0 1 43\r\nw\r\nEND\r\n");
  }

  @Test
  void hugeMemcachedReadsKeepTheOrderOfTheirKeys() {
    Wire client = memcachedPool();
    StringBuilder expected = new StringBuilder();
    for (int i = 0; i < 20_000; i += 3) {
      client.send("set key:" + i + " 0 0 1 noreply\r\nv\r\n");
      expected.append("VALUE key:").append(i).append(" 0 1\r\nv\r\n");
    }
    String keys = IntStream.range(0, 20_000).mapToObj(i -> " key:" + i).collect(joining());
    assertThat(client.ask("get" + keys + "\r\n")).isEqualTo(expected + "END\r\n");
    assertThat(client.ask("gat 100" + keys + "\r\n")).isEqualTo(expected + "END\r\n");
  }

  private Wire memcachedPool() {
    return rig.connect(rig.router(Protocol.MEMCACHED, Rig.ports(rig.three(RealServer::memcached))));
  }

  private static int count(String integerReply) {
    return Integer.parseInt(integerReply.strip().substring(1));
  }
}
