package dev.ringway.store;

import static dev.ringway.store.Store.NEVER;
import static dev.ringway.store.TestStore.HOUR;
import static dev.ringway.store.TestStore.KIB;
import static dev.ringway.store.TestStore.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExpiryTest {
  private final TestStore test = new TestStore(64 * MIB, Eviction.SCAN_RESISTANT, 2);
  private final long start = test.clock.get();

  @Test
  void anItemIsGoneFromTheMillisecondOfItsExpiry() {
    test.put(1, 10, start + 5);

    test.clock.set(start + 4);
    assertThat(test.get(1)).isTrue();
    test.clock.set(start + 5);
    assertThat(test.get(1)).isFalse();
    assertThat(test.stats().expirations()).isEqualTo(1);
  }

  @Test
  void expiredItemsAreFreedInSlicesWithoutARead() {
    for (int id = 0; id < 90_000; id++) {
      test.put(id, 100, id % 3 == 0 ? NEVER : start + id % 3 * HOUR);
    }
    assertThat(test.store.removeExpired()).isFalse();

    test.clock.set(start + HOUR);
    assertThat(test.store.removeExpired()).isTrue();
    assertThat(test.stats().expirations()).isBetween(1L, 2000L);
    test.sweep();
    assertThat(test.stats().items()).isEqualTo(60_000);

    test.clock.set(start + 2 * HOUR);
    test.sweep();
    assertThat(test.stats().items()).isEqualTo(30_000);
    assertThat(test.hits(0, 90_000)).isEqualTo(30_000);
  }

  @Test
  void aSweepFollowsChangedExpiries() {
    test.put(1, 100 * KIB, NEVER);
    test.put(2, 100, start + 2 * HOUR);
    test.put(3, 100, start + 1);
    setExpiry(1, start + HOUR);
    setExpiry(2, start + HOUR);
    setExpiry(3, NEVER);

    test.clock.set(start + HOUR);
    test.sweep();

    assertThat(test.stats().items()).isEqualTo(1);
    assertThat(test.get(3)).isTrue();
  }

  @Test
  void shortLivedItemsPushNoLiveItemOutEvenWithoutSweeps() {
    int lasting = 0;
    for (int i = 0; i < 1_500_000; i++) {
      test.put(-1 - i, 100, test.clock.incrementAndGet() + 20_000);
      if (i % 5 == 0) {
        test.put(lasting++, 100);
      }
    }

    assertThat(test.stats().evictions()).isZero();
    assertThat(test.hits(0, lasting)).isEqualTo(lasting);
  }

  @Test
  void expiriesStayExactWhenTheClockJumpsByMonthsOrGoesBack() {
    long[] jumps = {0, 40 * 24 * HOUR, 300 * 24 * HOUR, -HOUR, 0};
    for (int id = 0; id < jumps.length; id++) {
      test.clock.set(start + jumps[id]);
      test.put(id, 10, test.clock.get() + 45 * 24 * HOUR);
    }

    for (int id = 0; id < jumps.length; id++) {
      assertThat(test.seek(id)).isTrue();
      assertThat(test.cursor.expiresAt()).isEqualTo(start + jumps[id] + 45 * 24 * HOUR);
      test.cursor.release();
    }
  }

  @Test
  void aSweepStopsAtTheLastLiveItemWhereverThatIs() {
    TestStore single = new TestStore(4 * MIB);
    for (int round = 0; round < 4000; round++) {
      int live = 30 + round % 4;
      single.putAll(0, 70, 500 + round / 4, single.clock.get() + 1);
      for (int id = live; id < 70; id++) {
        single.remove(id);
      }

      single.clock.incrementAndGet();
      single.sweep();

      assertThat(single.stats().items()).isZero();
    }
  }

  private void setExpiry(long id, long expiresAt) {
    test.seek(id);
    test.cursor.setExpiry(expiresAt);
    test.cursor.release();
  }
}
