package dev.ringway.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DoomedKeysTest {
  private static final long SPARE_BYTES = 1000;

  private final AtomicLong spare = new AtomicLong(SPARE_BYTES);
  private final DoomedKeys doomed = new DoomedKeys(spare);

  @Test
  void keysPastTheSpareHeapMakeTheListIncompleteAndTheHeapIsGivenBack() {
    doomed.setMayBorrow(true);
    add(DoomedKeys.BATCH + 6);
    assertThat(doomed.isIncomplete()).isFalse();
    add(DoomedKeys.BATCH + 7);
    assertThat(doomed.isIncomplete()).isTrue();

    assertThat(doomed.takeBatch()).hasSize(DoomedKeys.BATCH);
    assertThat(doomed.takeBatch()).hasSize(6);
    assertThat(spare).hasValue(SPARE_BYTES);
  }

  @Test
  void aServerWithoutSnapshotsCostsNoSpareHeap() {
    add(DoomedKeys.BATCH + 1);
    assertThat(doomed.isIncomplete()).isTrue();
    assertThat(spare).hasValue(SPARE_BYTES);
  }

  private void add(int keys) {
    IntStream.range(0, keys).forEach(i -> doomed.add(("key" + i).getBytes(UTF_8)));
  }
}
