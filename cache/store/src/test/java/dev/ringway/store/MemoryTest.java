package dev.ringway.store;

import static dev.ringway.store.Store.NEVER;
import static dev.ringway.store.TestStore.HOUR;
import static dev.ringway.store.TestStore.KIB;
import static dev.ringway.store.TestStore.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryTest {
  @ParameterizedTest(name = "{0} MiB, {1} threads, values of {2} B")
  @CsvSource({
    "32, 1, 30, 70",
    "45, 1, 30, 70",
    "70, 1, 30, 70",
    "24, 1, 100, 146",
    "75, 2, 100, 146",
    "64, 1, 1000, 1065",
    "150, 2, 1000, 1065",
    "64, 1, 10000, 10400",
    "64, 1, 100000, 101500",
  })
  void aFullStoreSpendsLittleOnEachItem(int mib, int threads, int length, double mostBytes) {
    TestStore test = new TestStore((long) mib * MIB, Eviction.SCAN_RESISTANT, threads);

    assertThat(fillAndMeasure(test, 0, length)).isLessThanOrEqualTo(mostBytes);
  }

  @Test
  void memoryFollowsAShiftingMixOfSizes() {
    TestStore test = new TestStore(32 * MIB, Eviction.LRU, 1);

    assertThat(fillAndMeasure(test, 0, 30)).isLessThanOrEqualTo(70);
    assertThat(fillAndMeasure(test, 1L << 32, 500 * KIB)).isLessThanOrEqualTo(520 * KIB);
    assertThat(fillAndMeasure(test, 2L << 32, 30)).isLessThanOrEqualTo(70);
    assertThat(fillAndMeasure(test, 3L << 32, 1000)).isLessThanOrEqualTo(1070);
  }

  @ParameterizedTest(name = "values of up to {0} B")
  @ValueSource(ints = {40, 400, 4000, 30_000, 200_000})
  void overwritesOfVaryingSizeEvictNothingAtFourFifthsFull(int longest) {
    TestStore test = new TestStore(16 * MIB);
    Random random = new Random(longest);
    int keys = 0;
    while (test.stats().usedBytes() < 0.78 * 16 * MIB) {
      test.put(keys++, longest / 2);
    }

    for (int i = 0; i < Math.max(20_000, 5 * keys); i++) {
      // Neighbours get opposite sizes, which holds the live data steady.
      int id = random.nextInt(keys / 2) * 2;
      int length = random.nextInt(longest + 1);
      test.put(id, length);
      test.put(id + 1, longest - length);
    }

    assertThat(test.stats().evictions()).isZero();
    assertThat(test.hits(0, keys)).isEqualTo(keys);
  }

  @ParameterizedTest(name = "one key in {0} stays")
  @ValueSource(ints = {2, 10, 120})
  void spaceOfDeletedItemsIsUsedBeforeAnythingIsEvicted(int stride) {
    TestStore test = new TestStore(8 * MIB);
    int keys = 50_000;
    test.putAll(0, keys, 100, NEVER);
    for (int id = 0; id < keys; id++) {
      if (id % stride != 0) {
        test.remove(id);
      }
    }

    for (long id = keys; test.stats().usedBytes() < 0.8 * 8 * MIB; id++) {
      test.put(id, 50 * KIB);
    }

    assertThat(test.stats().evictions()).isZero();
    assertThat(test.hits(0, keys)).isEqualTo((keys + stride - 1) / stride);
  }

  @Test
  void overwritesOfTheSameSizeNeedNoRoomEvenWhenFull() {
    TestStore test = new TestStore(4 * MIB);
    test.putAll(0, 50_000, 100, NEVER);
    long evictions = test.stats().evictions();

    for (int round = 0; round < 5; round++) {
      test.putAll(40_000, 50_000, 100, NEVER);
    }

    assertThat(test.stats().evictions()).isPositive().isEqualTo(evictions);
  }

  @Test
  void takesMemoryOnlyAsItFillsAndNeverPastTheLimit() {
    long limit = 70 * MIB + 12_345;
    TestStore test = new TestStore(limit, Eviction.SCAN_RESISTANT, 2);
    assertThat(test.get(1)).isFalse();
    assertThat(allocatedBytes(test)).isZero();

    test.putAll(0, 100_000, 1000, NEVER);
    test.store.databases().clearAll();
    test.putAll(0, 200, MIB, NEVER);

    assertThat(allocatedBytes(test)).isBetween(limit - MIB, limit);
  }

  @Test
  void aStoreOfATebibyteStartsWithoutItsMemory() {
    TestStore test = new TestStore(1L << 40);

    test.put(1, 100);

    assertThat(test.get(1)).isTrue();
    assertThat(allocatedBytes(test)).isLessThan(3 * MIB);
  }

  @Test
  void theLargestValueFitsInTheSmallestStoreThatAllowsIt() {
    int largest = 20 * MIB;
    StoreSettings settings = new StoreSettings(4L * largest, largest, Eviction.SCAN_RESISTANT, 8);
    TestStore test = new TestStore(settings, new AtomicLong());
    test.putAll(100, 200_000, 0, NEVER);

    for (int id = 0; id < 6; id++) {
      test.put(id, largest - id);
      assertThat(test.get(id)).isTrue();
    }
  }

  @Test
  void workAllocatesNothingOnTheHeap() {
    TestStore test = new TestStore(8 * MIB);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] hashes = new long[1];
    Random random = new Random(1);
    long allocated = 0;
    for (int round = 0; round < 3; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 200_000; i++) {
        int id = random.nextInt(100_000);
        hashes[0] = test.hash(id);
        test.cursor.prefetch(hashes, 0, 1);
        test.cursor.hold(hashes, 0, 1);
        if (!test.get(id) || i % 4 == 0) {
          test.put(id, random.nextInt(400), test.clock.incrementAndGet() + random.nextInt(100_000));
        }
        test.cursor.releaseAll();
        test.store.removeExpired();
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }

    assertThat(test.stats().evictions()).isPositive();
    assertThat(test.stats().expirations()).isPositive();
    assertThat(allocated).as("bytes for 200,000 operations").isLessThan(4 * KIB);
  }

  private static long allocatedBytes(TestStore test) {
    return test.store.shards().stream().mapToLong(shard -> shard.pages.allocatedBytes()).sum();
  }

  /** Writes three times what fits, and returns the bytes of the limit for each item held. */
  private static double fillAndMeasure(TestStore test, long firstKey, int length) {
    long limit = test.stats().limitBytes();
    test.putAll(firstKey, firstKey + 3 * limit / (length + 40), length, test.clock.get() + HOUR);
    return (double) limit / test.stats().items();
  }
}
