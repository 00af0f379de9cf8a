package dev.ringway.store;

import static dev.ringway.store.TestStore.KIB;
import static dev.ringway.store.TestStore.MIB;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random operations beside a map. The store may lose only as many items as it reports evicted. */
class ModelTest {
  private static final long DAY = 24 * TestStore.HOUR;

  private record Entry(long content, int length, int flags, long expiresAt, long version) {}

  private final Map<Integer, Entry> model = new HashMap<>();
  private final Map<Integer, Long> lastVersions = new HashMap<>();
  private final AtomicLong clock = new AtomicLong(1_800_000_000_000L);
  private final byte[] actual = new byte[MIB + 1];
  private final byte[] expected = new byte[MIB];
  private Random random;
  private TestStore test;
  private Cursor cursor;
  private long lost;

  @ParameterizedTest(name = "seed {0}: {1} MiB, {2}, {3} threads, {4} keys, values to {5}")
  @CsvSource({
    "1, 2, SCAN_RESISTANT, 1, 3000, 524288, true",
    "2, 2, LRU, 1, 3000, 524288, true",
    "3, 2, SCAN_RESISTANT, 1, 300000, 40, true",
    "4, 4, LRU, 1, 9000, 40000, true",
    "5, 8, SCAN_RESISTANT, 1, 20000, 1048576, true",
    "6, 64, SCAN_RESISTANT, 4, 3000, 1048576, false",
    "7, 64, LRU, 2, 50000, 300, false",
  })
  void agreesWithAMap(
      long seed, int mib, Eviction eviction, int threads, int keys, int largest, boolean evicts) {
    random = new Random(seed);
    test = new TestStore(new StoreSettings((long) mib * MIB, largest, eviction, threads), clock);
    cursor = test.cursor;
    int steps = Integer.getInteger("ringway.modelSteps", 200_000);
    for (int step = 1; step <= steps; step++) {
      operate(random.nextInt(keys), largest);
      if (step % 500 == 0) {
        passTime(step);
      }
    }
    for (int id = 0; id < keys; id++) {
      seekAndCheck(id);
      cursor.release();
    }
    StoreStats stats = test.stats();
    assertThat(stats.items()).isEqualTo(model.size());
    assertThat(lost).isLessThanOrEqualTo(stats.evictions());
    assertThat(stats.evictions() > 0).isEqualTo(evicts);
  }

  private void operate(int id, int largest) {
    Entry entry = seekAndCheck(id);
    int choice = random.nextInt(10);
    if (choice < 5) {
      put(id, entry != null && choice == 0 ? entry.length : length(largest));
    } else if (entry != null && choice == 5) {
      cursor.remove();
      model.remove(id);
    } else if (entry != null && choice == 6) {
      long expiresAt = expiry();
      cursor.setExpiry(expiresAt);
      model.put(id, new Entry(entry.content, entry.length, entry.flags, expiresAt, entry.version));
      check(model.get(id));
    } else if (entry != null) {
      cursor.markUsed();
    }
    cursor.release();
  }

  private void put(int id, int length) {
    long content = random.nextLong();
    int flags = random.nextBoolean() ? 0 : random.nextInt();
    long expiresAt = expiry();
    TestStore.fill(expected, content, length);
    cursor.put(expected, 0, length, flags, expiresAt);
    assertThat(cursor.version()).isGreaterThan(lastVersions.getOrDefault(id, 0L));
    lastVersions.put(id, cursor.version());
    model.put(id, new Entry(content, length, flags, expiresAt, cursor.version()));
  }

  private Entry seekAndCheck(int id) {
    byte[] key = key(id);
    long hash = test.store.hash(key, 1, key.length - 1);
    cursor.prefetch(new long[] {hash}, 0, 1);
    boolean found = cursor.seek(key, 1, key.length - 1, hash);
    Entry entry = model.get(id);
    boolean live = entry != null && (entry.expiresAt == 0 || entry.expiresAt > clock.get());
    if (found) {
      assertThat(live).as("key %d should be gone", id).isTrue();
      check(entry);
      return entry;
    }
    lost += live ? 1 : 0;
    model.remove(id);
    return null;
  }

  private void check(Entry entry) {
    int length = cursor.valueLength();
    assertThat(
            new Entry(entry.content, length, cursor.flags(), cursor.expiresAt(), cursor.version()))
        .isEqualTo(entry);
    cursor.copyValue(actual, 1);
    TestStore.fill(expected, entry.content, length);
    assertThat(Arrays.mismatch(actual, 1, length + 1, expected, 0, length)).isEqualTo(-1);
  }

  private void passTime(int step) {
    clock.addAndGet(random.nextInt(40) == 0 ? 20 * DAY : random.nextInt(300));
    if (random.nextBoolean()) {
      test.store.removeExpired();
    }
    if (step % 150_000 == 0) {
      test.store.databases().clearAll();
      model.clear();
    }
    assertThat(test.stats().usedBytes()).isLessThanOrEqualTo(test.stats().limitBytes());
  }

  /** The key follows one byte of padding. Key 0 is empty, and a few keys are very long. */
  private static byte[] key(int id) {
    int padding = id % 499 == 1 ? Store.MAX_KEY_BYTES - 6 : id % 53 == 1 ? 120 + id % 17 : id % 23;
    String key = id == 0 ? "" : "-".repeat(padding) + id;
    return ("#" + key).getBytes(US_ASCII);
  }

  private int length(int largest) {
    int kind = random.nextInt(400);
    int length;
    if (kind == 0) {
      length = random.nextBoolean() ? largest : random.nextInt(largest);
    } else if (kind < 8) {
      length = 16 * KIB * (1 + random.nextInt(2)) - 60 + random.nextInt(64);
    } else {
      length = random.nextInt(kind < 20 ? 20 * KIB : kind < 80 ? 2000 : 300);
    }
    return length > largest ? random.nextInt(largest) : length;
  }

  private long expiry() {
    return switch (random.nextInt(12)) {
      case 0 -> clock.get() + 1 + random.nextInt(2000);
      case 1 -> clock.get() + (1L << 32) - 1000 + random.nextInt(2000);
      case 2, 3 -> clock.get() + 1 + random.nextLong(200 * DAY);
      case 4 -> Long.MAX_VALUE - random.nextInt(2);
      case 5 -> clock.get() - random.nextInt(2);
      default -> Store.NEVER;
    };
  }
}
