package dev.ringway.store;

import static dev.ringway.store.Store.NEVER;
import static dev.ringway.store.TestStore.KIB;
import static dev.ringway.store.TestStore.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EvictionTest {
  /** About how many items with values of 100 bytes fit in 8 MiB. */
  private static final int FITS = 58_000;

  @ParameterizedTest
  @CsvSource({"SCAN_RESISTANT, 29000", "LRU, 0"})
  void onlyTheDefaultKeepsItsWorkingSetThroughAScan(Eviction eviction, int survivors) {
    TestStore test = new TestStore(8 * MIB, eviction, 1);
    test.putAll(0, FITS / 2, 100, NEVER);
    test.hits(0, FITS / 2);

    test.putAll(FITS, 6 * FITS, 100, NEVER);

    assertThat(test.hits(0, FITS / 2)).isEqualTo(survivors);
  }

  @ParameterizedTest
  @EnumSource
  void anOldItemThatWasReadOutlivesYoungerOnes(Eviction eviction) {
    TestStore test = new TestStore(8 * MIB, eviction, 1);
    test.putAll(0, FITS - 1000, 100, NEVER);
    test.hits(0, 1000);

    test.putAll(FITS, FITS + FITS / 2, 100, NEVER);

    assertThat(test.hits(0, 1000)).isEqualTo(1000);
    assertThat(test.hits(1000, 2000)).isZero();
  }

  @Test
  void probationGrowsWhenKeysAreReusedOnceAndLate() {
    TestStore test = new TestStore(8 * MIB);
    int delay = FITS / 4;
    long lateHits = 0;
    for (int id = 0; id < 10 * FITS; id++) {
      test.put(id, 100);
      if (test.get(id - delay)) {
        lateHits += id >= 9 * FITS ? 1 : 0;
      } else {
        test.put(id - delay, 100);
      }
    }

    assertThat(lateHits).isGreaterThan(FITS * 9 / 10);
  }

  @ParameterizedTest
  @EnumSource
  void aPutDoesBoundedWorkWhenEveryItemIsHot(Eviction eviction) {
    TestStore test = new TestStore(8 * MIB, eviction, 1);
    test.putAll(0, 2 * FITS, 100, NEVER);
    for (int round = 0; round < Header.MOST_USES; round++) {
      test.hits(0, 2 * FITS);
    }

    Items items = test.store.shards().get(0).items;
    long most = 0;
    for (int id = 2 * FITS; id < 3 * FITS; id++) {
      long before = items.moves() + items.evictions();
      test.put(id, 100);
      most = Math.max(most, items.moves() + items.evictions() - before);
    }

    assertThat(most).isBetween(100L, 3000L);
  }

  @Test
  void aLimitOnItemsIsKeptExactly() {
    StoreSettings settings = new StoreSettings(4 * MIB, KIB, Eviction.SCAN_RESISTANT, 1);
    TestStore test = new TestStore(new Store(settings, () -> 1, 1, 137), new AtomicLong());

    test.putAll(0, 1000, 10, NEVER);

    assertThat(test.hits(0, 1000)).isEqualTo(137);
  }

  @Test
  void keysChosenToShareAnIndexPageOnlyEvictEachOther() {
    TestStore test = new TestStore(16 * MIB);
    test.putAll(-1000, 0, 10, NEVER);
    int id = 0;
    for (int colliding = 0; colliding < 3 * Index.SLOTS_PER_PAGE; id++) {
      if (KeyHash.page(test.hash(id), 64) == 63) {
        test.put(id, 10);
        assertThat(test.get(id)).isTrue();
        colliding++;
      }
    }

    assertThat(test.stats().evictions()).isPositive();
    assertThat(test.hits(-1000, id)).isEqualTo(test.stats().items());
  }
}
