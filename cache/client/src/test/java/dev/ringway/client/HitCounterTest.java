package dev.ringway.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HitCounterTest {
  @Test
  void noHitIsLostAmongMoreThreadsThanCellsThatComeAndGo() throws Exception {
    HitCounter counter = new HitCounter();

    for (int wave = 0; wave < 2; wave++) {
      Threads.run(
          300,
          thread -> {
            for (int i = 0; i < 5000; i++) {
              counter.increment();
            }
          });
    }

    assertThat(counter.sum()).isEqualTo(2 * 300 * 5000);
  }
}
