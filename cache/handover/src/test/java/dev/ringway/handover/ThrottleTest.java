package dev.ringway.handover;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ThrottleTest {
  @Test
  void keysNeverGoFasterThanTheRateAndALargeOneCountsAsSeveral() throws Exception {
    Throttle throttle = new Throttle(() -> 1000);
    long start = System.nanoTime();
    for (int key = 0; key < 21; key++) {
      throttle.acquire(1);
      throttle.done(1, 9 * Throttle.BYTES_PER_KEY, 9 * Throttle.BYTES_PER_KEY);
    }
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(195));
  }

  @Test
  void batchesGrowWhileValuesAreSmallAndShrinkAtOnceOnALargeOne() throws Exception {
    Throttle throttle = new Throttle(() -> 0);
    for (int batch = 0; batch < 20; batch++) {
      int keys = throttle.batchSize();
      throttle.acquire(keys);
      throttle.done(keys, 100L * keys, 100);
    }
    assertThat(throttle.batchSize()).isEqualTo(256);

    throttle.acquire(1);
    throttle.done(1, 4 << 20, 4 << 20);

    assertThat(throttle.batchSize()).isEqualTo(1);
  }
}
