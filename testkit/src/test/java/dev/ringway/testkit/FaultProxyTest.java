package dev.ringway.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.net.SocketTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FaultProxyTest {
  private static final String MISS = "$-1\r\n";
  private static final String HIT = "$1\r\nv\r\n";

  @AutoClose private final RealServer server = RealServer.redis();
  @AutoClose private final FaultProxy proxy = FaultProxy.to(server.port());
  @AutoClose private final Wire direct = Wire.to(server.port());
  @AutoClose private final Wire proxied = Wire.to(proxy.port());

  @Test
  void heldRequestArrivesAfterItsSenderClosed() {
    proxy.holdRequests();
    proxied.send(Wire.resp("SET", "k", "v"));
    proxy.awaitHeld();
    proxied.close();
    assertThat(direct.call("GET", "k")).isEqualTo(MISS);

    proxy.release();

    await().until(() -> direct.call("GET", "k").equals(HIT));
  }

  @Test
  void heldReplyHidesACommandThatRan() {
    proxy.holdReplies();
    proxied.send(Wire.resp("SET", "k", "v"));
    proxy.awaitHeld();
    assertThat(direct.call("GET", "k")).isEqualTo(HIT);
    assertThatThrownBy(() -> proxied.withTimeout(Duration.ofMillis(50)).readResp())
        .hasCauseInstanceOf(SocketTimeoutException.class);

    proxy.release();

    assertThat(proxied.withTimeout(Duration.ofSeconds(10)).readResp()).isEqualTo("+OK\r\n");
  }

  @Test
  void textHoldsOnlyTheConnectionThatSentItAndKeepsItsOrder() {
    proxy.holdRequestsFrom("SET");
    assertThat(proxied.call("GET", "k")).isEqualTo(MISS);
    proxied.send(Wire.resp("SET", "k", "v"));
    proxy.awaitHeld();
    proxied.send(Wire.resp("GET", "k"));
    try (Wire other = Wire.to(proxy.port())) {
      assertThat(other.call("GET", "k")).isEqualTo(MISS);
    }

    proxy.release();

    assertThat(proxied.readResp() + proxied.readResp()).isEqualTo("+OK\r\n" + HIT);
  }

  @Test
  void droppedConnectionLosesWhatWasHeld() {
    proxy.holdRequests();
    proxied.send(Wire.resp("SET", "k", "v"));
    proxy.awaitHeld();

    proxy.dropConnections();
    proxy.release();

    assertThat(proxied.closedByPeer()).isTrue();
    try (Wire later = Wire.to(proxy.port())) {
      assertThat(later.call("GET", "k")).isEqualTo(MISS);
    }
  }

  @Test
  void deadServerClosesOldAndNewConnections() {
    proxied.call("PING");

    server.kill();

    assertThat(proxied.closedByPeer()).isTrue();
    try (Wire later = Wire.to(proxy.port())) {
      assertThat(later.closedByPeer()).isTrue();
    }
  }
}
