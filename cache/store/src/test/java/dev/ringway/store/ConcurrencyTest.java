package dev.ringway.store;

import static dev.ringway.store.Store.NEVER;
import static dev.ringway.store.TestStore.KIB;
import static dev.ringway.store.TestStore.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConcurrencyTest {
  private static final int THREADS = 4;

  private final TestStore shared = new TestStore(64 * MIB, Eviction.SCAN_RESISTANT, THREADS);

  @Test
  void everyValueIsWholeWhileOthersWriteEvictSweepAndClear() throws Exception {
    AtomicLong hits = new AtomicLong();
    inParallel(
        (test, random) -> {
          long[] hashes = new long[100];
          for (int i = 1; i <= 300_000; i++) {
            int id = random.nextInt(random.nextBoolean() ? 1000 : 400_000);
            hashes[i % hashes.length] = test.hash(id);
            if (test.get(id) && random.nextInt(4) > 0) {
              hits.incrementAndGet();
            } else {
              int length = random.nextInt(i % 200 == 0 ? 100 * KIB : 600);
              test.put(id, length, test.clock.get() + random.nextInt(100_000));
            }
            if (i % hashes.length == 0) {
              test.cursor.prefetch(hashes, 0, hashes.length);
              test.clock.incrementAndGet();
              test.store.removeExpired();
            }
            if (i == 250_000) {
              test.store.databases().clearAll();
            }
          }
        });

    assertThat(hits.get()).isGreaterThan(100_000);
    assertThat(shared.stats().evictions()).isPositive();
    assertThat(shared.hits(0, 400_000)).isEqualTo(shared.stats().items());
  }

  @Test
  void countersAreExact() throws Exception {
    inParallel(
        (test, random) -> {
          for (int i = 0; i < 100_000; i++) {
            add(test, i % 5, 1);
          }
        });

    for (int id = 0; id < 5; id++) {
      assertThat(add(shared, id, 0)).isEqualTo(THREADS * 20_000);
    }
  }

  @Test
  void heldKeysChangeTogether() throws Exception {
    int accounts = 16;
    inParallel(
        (test, random) -> {
          long[] all = new long[accounts];
          Arrays.setAll(all, test::hash);
          for (int i = 0; i < 20_000; i++) {
            int from = random.nextInt(accounts);
            int to = random.nextInt(accounts);
            test.cursor.hold(new long[] {all[from], all[to]}, 0, 2);
            add(test, from, -i);
            add(test, to, i);
            test.cursor.releaseAll();

            test.cursor.hold(all, 0, accounts);
            long total = 0;
            for (int id = 0; id < accounts; id++) {
              total += add(test, id, 0);
            }
            test.cursor.releaseAll();
            assertThat(total).isZero();
          }
        });
  }

  @Test
  void aStoreFullOfSmallItemsTakesLargeOnesFromSeveralThreads() throws Exception {
    shared.putAll(0, 1_200_000, 30, NEVER);

    inParallel(
        (test, random) -> {
          for (int i = 0; i < 100; i++) {
            long id = random.nextLong();
            test.cursor.hold(new long[] {test.hash(id)}, 0, 1);
            test.put(id, i % 2 == 0 ? 500 * KIB : MIB);
            boolean stored = test.get(id);
            test.cursor.releaseAll();
            assertThat(stored).isTrue();
          }
        });

    assertThat(shared.stats().usedBytes()).isBetween(56L * MIB, 64L * MIB);
  }

  /** Adds to a counter whose length varies, so that it is sometimes moved and sometimes not. */
  private static long add(TestStore test, long id, long amount) {
    byte[] value = new byte[2 * Long.BYTES];
    if (test.seek(id)) {
      test.cursor.copyValue(value, 0);
    }
    long sum = ByteBuffer.wrap(value).getLong() + amount;
    ByteBuffer.wrap(value).putLong(sum);
    test.cursor.put(value, 0, Long.BYTES + (int) (sum & 4), 0, NEVER);
    test.cursor.release();
    return sum;
  }

  private void inParallel(BiConsumer<TestStore, Random> work) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      List<Future<?>> results = new ArrayList<>();
      for (int seed = 0; seed < THREADS; seed++) {
        Random random = new Random(seed);
        results.add(pool.submit(() -> work.accept(shared.forAnotherThread(), random)));
      }
      for (Future<?> result : results) {
        result.get();
      }
    } finally {
      pool.shutdownNow();
    }
  }
}
