package dev.ringway.app.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProbesTest {
  private final AtomicLong nanos = new AtomicLong();
  private final Queue<Runnable> waiting = new ArrayDeque<>();

  @Test
  void aThreadIsStuckOnlyWhenATaskHasWaitedTooLong() {
    Liveness liveness = new Liveness(nanos::get);
    liveness.watch(List.<Executor>of(Runnable::run, waiting::add));
    assertThat(liveness.holds()).isTrue();
    waiting.remove().run();

    nanos.addAndGet(Duration.ofHours(1).toNanos());
    assertThat(liveness.holds()).as("after an hour without a probe").isTrue();
    nanos.addAndGet(Liveness.LONGEST_WAIT.toNanos());
    assertThat(liveness.holds()).isFalse();

    waiting.remove().run();
    assertThat(liveness.holds()).isTrue();
  }

  @Test
  void readinessListsWhatHoldsItBack() {
    Readiness readiness = new Readiness();
    Runnable restored = readiness.hold("restoring");
    readiness.require(() -> nanos.get() > 0, "early");
    assertThat(readiness.objections()).containsExactly("restoring", "early");

    restored.run();
    nanos.incrementAndGet();
    assertThat(readiness.objections()).isEmpty();
  }
}
