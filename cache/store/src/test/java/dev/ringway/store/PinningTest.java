package dev.ringway.store;

import static dev.ringway.store.TestStore.HOUR;
import static dev.ringway.store.TestStore.KIB;
import static dev.ringway.store.TestStore.MIB;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinningTest {
  /** The keys of the ids from here on begin with the prefix. */
  private static final long PINNED = 1L << 60;

  private static TestStore store(int mib, Eviction eviction) {
    var clock = new AtomicLong(1_800_000_000_000L);
    var settings = new StoreSettings((long) mib * MIB, MIB, eviction, 1);
    byte[] prefix = "key:b".getBytes(US_ASCII);
    return new TestStore(new Store(settings, clock::get, 42, Long.MAX_VALUE, prefix), clock);
  }

  private static boolean tryPut(TestStore test, long id, int length, long expiresAt) {
    try {
      test.put(id, length, expiresAt);
      return true;
    } catch (PinnedShareFullException full) {
      test.cursor.release();
      return false;
    }
  }

  private static long fill(TestStore test, int length, long expiresAt) {
    long count = 0;
    while (tryPut(test, PINNED + count, length, expiresAt)) {
      count++;
    }
    return count;
  }

  @ParameterizedTest
  @CsvSource({"4, 0, SCAN_RESISTANT", "4, 40000, LRU", "8, 3000, SCAN_RESISTANT", "8, 300, LRU"})
  void aFullShareThatIsRewrittenOutlastsAnyOtherTraffic(int mib, int longest, Eviction eviction) {
    TestStore test = store(mib, eviction);
    long pinned = fill(test, longest / 2, Store.NEVER);
    Random random = new Random(7);

    for (int i = 0; i < 30_000; i++) {
      int length = i % 1000 == 999 ? MIB : i / 5000 % 2 == 0 ? 10 : random.nextInt(2 * KIB);
      test.put(i, length);
      test.get(i - random.nextInt(1 + Math.min(i, 100)));
      tryPut(test, PINNED + random.nextLong(pinned), random.nextInt(longest + 1), Store.NEVER);
    }

    assertThat(test.stats().evictions()).isGreaterThan(20_000);
    assertThat(test.hits(PINNED, PINNED + pinned)).isEqualTo(pinned);
  }

  @Test
  void aRefusedWriteChangesNothingAndExpiryMakesRoomAgain() {
    TestStore test = store(8, Eviction.SCAN_RESISTANT);
    long count = fill(test, KIB, test.clock.get() + HOUR);

    assertThat(test.stats().pinnedLimitBytes()).isEqualTo(3 * MIB);
    assertThat(test.stats().pinnedBytes()).isBetween(3L * MIB * 9 / 10, 3L * MIB);
    assertThat(tryPut(test, PINNED, 2 * KIB, test.clock.get() + HOUR)).isTrue();
    assertThat(tryPut(test, PINNED, MIB, Store.NEVER)).isFalse();
    assertThat(test.hits(PINNED, PINNED + count + 1)).isEqualTo(count);

    test.clock.addAndGet(HOUR);
    test.sweep();

    assertThat(test.stats().pinnedBytes()).isZero();
    assertThat(tryPut(test, PINNED, MIB, Store.NEVER)).isTrue();
  }

  @Test
  void anUnusedShareIsTheOtherItemsToUse() {
    TestStore test = store(8, Eviction.SCAN_RESISTANT);

    test.putAll(0, 7000, KIB, Store.NEVER);

    assertThat(test.hits(0, 7000)).isEqualTo(7000);
  }
}
