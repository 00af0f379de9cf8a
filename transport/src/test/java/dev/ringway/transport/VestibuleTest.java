package dev.ringway.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class VestibuleTest {
  private final AtomicBoolean nextLogsIn = new AtomicBoolean(true);

  private Session greet(Connection client) {
    boolean logsIn = nextLogsIn.getAndSet(false);
    return new Vestibule(
        client, new Lines(client, new AtomicInteger()), () -> logsIn, Duration.ofMillis(50));
  }

  @Test
  void onlyAConnectionThatHasNotLoggedInIsClosedAtTheTimeLimit() {
    int port = Ports.free();
    try (EventLoops loops = EventLoops.start("vestibule", 1);
        Listener unused =
            Listener.open(ListenSettings.on(Address.loopback(port)), loops, this::greet);
        Wire member = Wire.to(port)) {
      member.send("first\r\n");
      assertThat(member.readLine()).startsWith("first");

      try (Wire stranger = Wire.to(port)) {
        assertThat(stranger.readLine()).contains("authentication required");
        assertThat(stranger.closedByPeer()).isTrue();
      }
      member.send("second\r\n");
      assertThat(member.readLine()).startsWith("second");
    }
  }
}
