package dev.ringway.store;

import static dev.ringway.store.TestStore.HOUR;
import static dev.ringway.store.TestStore.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.IntSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ScanTest {
  private static final int LASTING = 20_000;
  private static final int WRITES_PER_STEP = 250;

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Boolean.getBoolean("ringway.fullMatrix") ? 10 : 1);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void lastingKeysAreListedOnceWhileAnotherThreadWrites(long seed) {
    TestStore test = new TestStore(64 * MIB, Eviction.SCAN_RESISTANT, 2);
    test.putAll(0, LASTING, 10, Store.NEVER);
    TestStore writer = test.forAnotherThread();
    Semaphore writes = new Semaphore(0);
    CompletableFuture<Void> writing =
        CompletableFuture.runAsync(() -> churn(writer, new Random(seed), writes))
            .whenComplete((nothing, failure) -> writes.release(1 << 30));
    Random random = new Random(seed);
    IntSupplier afterSomeWrites =
        () -> {
          writes.acquireUninterruptibly(WRITES_PER_STEP);
          return 200 + random.nextInt(3000);
        };
    do {
      BitSet listed = scan(test, afterSomeWrites);
      // Nothing puts a lasting key back, so one that is there now was there throughout.
      for (int id = listed.nextClearBit(0); id < LASTING; id = listed.nextClearBit(id + 1)) {
        assertThat(isThere(test, id)).as("key %d is there but was not listed", id).isFalse();
      }
    } while (!writing.isDone());
    writing.join();
    assertThat(test.stats().evictions()).isPositive();
    assertThat(scan(test, () -> 1000).get(0, LASTING).cardinality()).isGreaterThan(LASTING / 2);
  }

  private static boolean isThere(TestStore test, int id) {
    boolean found = test.seek(id);
    test.cursor.release();
    return found;
  }

  /** Tiny items grow the index, large ones shrink it, and changes of size cause compaction. */
  private static void churn(TestStore writer, Random random, Semaphore writes) {
    byte[] value = new byte[50];
    for (int i = 0; i < 500_000; i++) {
      writer.put(LASTING + i, i < 400_000 ? 10 : 1000);
      if (writer.seek(random.nextInt(LASTING))) {
        writer.cursor.put(value, 0, random.nextInt(value.length), 0, Store.NEVER);
      }
      writer.cursor.release();
      writes.release();
    }
  }

  @Test
  void scanIsExactAtEveryStageOfAResize() {
    TestStore test = new TestStore(4 * MIB);
    int resizing = 0;
    for (int id = 0; id < 90_000; id++) {
      test.put(id, id < 80_000 ? 10 : 1000);
      if (test.store.shards().get(0).index.isResizing() && id % 40 == 0) {
        resizing++;
        assertThat(scan(test, () -> 4000).cardinality()).isEqualTo(test.stats().items());
      }
    }
    assertThat(resizing).isGreaterThan(20);
  }

  @Test
  void scanDoesNotChangeWhatIsEvicted() {
    TestStore scanned = new TestStore(4 * MIB);
    TestStore left = new TestStore(4 * MIB);
    for (int from = 0; from < 60_000; from += 5000) {
      scanned.putAll(from, from + 5000, 100, Store.NEVER);
      left.putAll(from, from + 5000, 100, Store.NEVER);
      scan(scanned, () -> 1000);
    }
    assertThat(left.stats().evictions()).isPositive();
    assertThat(scan(scanned, () -> 1000)).isEqualTo(scan(left, () -> 1000));
  }

  @Test
  void expiredItemsAreLeftOutAndThoseWithAnExpiryAreCounted() {
    TestStore test = new TestStore(4 * MIB);
    assertThat(scan(test, () -> 1).isEmpty()).isTrue();
    test.putAll(0, 100, 10, test.clock.get() + HOUR);
    test.putAll(0, 10, 10, Store.NEVER);
    test.putAll(10, 20, 10, test.clock.get() + 2 * HOUR);
    test.remove(99);
    assertThat(test.stats().expiring()).isEqualTo(89);
    test.clock.addAndGet(HOUR);
    assertThat(scan(test, () -> 1).cardinality()).isEqualTo(20);
    test.sweep();
    assertThat(test.stats().expiring()).isEqualTo(10);
    assertThat(test.store.databases().scan(0, Long.MAX_VALUE, 10).next()).isZero();
    test.store.databases().clearAll();
    assertThat(test.stats().expiring()).isZero();
  }

  private static BitSet scan(TestStore test, IntSupplier wanted) {
    BitSet listed = new BitSet();
    long position = 0;
    do {
      Listing listing = test.store.databases().scan(0, position, wanted.getAsInt());
      for (Listing.Entry entry : listing.entries()) {
        int id = (int) TestStore.idOf(entry.key());
        if (listed.get(id)) {
          throw new AssertionError("key " + id + " was listed twice");
        }
        listed.set(id);
      }
      position = listing.next();
      assertThat(position).isLessThan(1L << 40);
    } while (position != 0);
    return listed;
  }
}
