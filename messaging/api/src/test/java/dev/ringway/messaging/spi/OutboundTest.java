package dev.ringway.messaging.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class OutboundTest {

  @Test
  void overdueSendsDoNotPileUpBehindAWriterThatIsStuck() {
    Outbound stuck =
        new Outbound(neverRun -> {}) {
          @Override
          protected void prepare() {}

          @Override
          protected void write(PendingSend send) {}
        };
    long minute = Duration.ofMinutes(1).toNanos();

    CompletableFuture<Void> overdue = stuck.send(null, new byte[0], System.nanoTime() - minute);
    CompletableFuture<Void> inTime = stuck.send(null, new byte[0], System.nanoTime() + minute);

    assertThat(overdue).isCompletedExceptionally();
    assertThat(inTime).isNotDone();
  }
}
