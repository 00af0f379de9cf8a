package dev.ringway.router;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.FaultProxy;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.TimeLimit;
import java.io.EOFException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DrainTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);

  @RegisterExtension final Rig rig = new Rig();

  private final int node = rig.node();
  private final FaultProxy proxy = rig.own(FaultProxy.to(node));

  @Test
  void anIdleClientGoesAtOnceAndABusyOneAfterItsReplies() {
    int port = rig.router(Protocol.RESP, List.of(proxy.port()));
    Wire idle = greeted(port);
    Wire waiting = greeted(port);
    Wire halfway = greeted(port);
    proxy.holdRequestsFrom("held");
    waiting.send(Wire.resp("INCR", "held").repeat(3));
    proxy.awaitHeld();
    halfway.send(Wire.resp("PING") + "*2\r\n$4\r\nINCR\r\n");
    halfway.readResp();

    CompletableFuture<Void> drained = drain(AMPLE);

    assertThat(idle.closedByPeer()).isTrue();
    assertThat(Ports.isListening(port)).isFalse();
    halfway.send("$4\r\nlate\r\n");
    proxy.holdNoMore();
    proxy.release();
    assertThat(waiting.read(12)).isEqualTo(":1\r\n:2\r\n:3\r\n");
    assertThat(halfway.readResp()).isEqualTo(":1\r\n");
    assertThat(List.of(waiting, halfway)).allMatch(Wire::closedByPeer);
    List.of(idle, waiting, halfway).forEach(Wire::close);
    assertThat(drained).succeedsWithin(AMPLE.dividedBy(3));
  }

  @Test
  void aTransactionMayEnd() {
    int port = rig.router(Protocol.RESP, List.of(node));
    Wire idle = greeted(port);
    Wire client = greeted(port);
    client.call("WATCH", "key");
    CompletableFuture<Void> drained = drain(AMPLE);
    assertThat(idle.closedByPeer()).isTrue();

    client.call("MULTI");
    client.call("INCR", "key");
    assertThat(client.call("EXEC")).isEqualTo("*1\r\n:1\r\n");
    assertThat(client.closedByPeer()).isTrue();
    List.of(idle, client).forEach(Wire::close);
    assertThat(drained).succeedsWithin(AMPLE.dividedBy(3));
  }

  @Test
  void aTransactionThatStaysOpenIsDroppedByTheLimit() {
    Wire client = greeted(rig.router(Protocol.RESP, List.of(node)));
    client.call("MULTI");
    client.call("INCR", "key");

    assertThat(drain(Duration.ofMillis(600))).succeedsWithin(AMPLE);
    assertThat(client.closedByPeer()).isTrue();
    assertThat(rig.connect(node).call("EXISTS", "key")).isEqualTo(":0\r\n");
  }

  @Test
  void aClientThatNeverPausesGetsAReplyToExactlyTheRequestsThatRan() {
    Wire client = greeted(rig.router(Protocol.RESP, List.of(node)));
    // Each write ends within a request, so the connection is never at rest.
    String request = Wire.resp("INCR", "count");
    client.send(request.repeat(20) + "*");
    CompletableFuture<Void> drained = null;
    int replies = 0;
    try {
      for (; client.readLine().startsWith(":"); replies++) {
        client.send(request.substring(1) + "*");
        drained = drained == null ? drain(Duration.ofSeconds(1)) : drained;
      }
    } catch (UncheckedIOException ended) {
      assertThat(ended).hasCauseInstanceOf(EOFException.class);
    }
    client.close();

    assertThat(drained).succeedsWithin(AMPLE);
    assertThat(rig.connect(node).call("INCRBY", "count", "0")).isEqualTo(":" + replies + "\r\n");
  }

  private Wire greeted(int port) {
    Wire client = rig.connect(port);
    client.call("GET", "first");
    return client;
  }

  private CompletableFuture<Void> drain(Duration limit) {
    return CompletableFuture.runAsync(
        () -> rig.lastRouter().drain(TimeLimit.after(limit)), work -> new Thread(work).start());
  }
}
