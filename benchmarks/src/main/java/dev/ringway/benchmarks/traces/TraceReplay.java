package dev.ringway.benchmarks.traces;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ringway.store.Cursor;
import dev.ringway.store.Eviction;
import dev.ringway.store.Store;
import dev.ringway.store.StoreSettings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** Compares the store's miss ratios with those of LRU, S3-FIFO and Caffeine. */
public final class TraceReplay {
  private static final int[] PERCENT_OF_KEYS = {1, 10, 30};

  // With a 4-byte key, an item is as large as one with a 20-byte key, an expiry and 100 bytes.
  private static final int VALUE_BYTES = 120;
  private static final long AMPLE_BYTES_PER_ITEM = 256;
  private static final long SEED = 1;

  /**
   * The miss ratios on one trace, with every cache limited to {@code capacity} items.
   *
   * @param percent the capacity as a share of the trace's distinct keys
   * @param ringway the store's default policy
   * @param ringwayLru the store's {@code lru} policy
   */
  public record Row(
      String trace,
      int percent,
      int capacity,
      double ringway,
      double ringwayLru,
      double lru,
      double s3Fifo,
      double caffeine) {
    /** The lowest miss ratio of the three references. */
    public double best() {
      return Math.min(lru, Math.min(s3Fifo, caffeine));
    }
  }

  private TraceReplay() {}

  /** Prints a table for the trace files named. */
  public static void main(String[] paths) throws IOException {
    System.out.println(
        "| Trace | Items | Default | `lru` | LRU | S3-FIFO | Caffeine | Default against best |");
    System.out.println("|---|---|---|---|---|---|---|---|");
    for (Row row : replay(Arrays.stream(paths).map(Path::of).toList())) {
      System.out.printf(
          Locale.ROOT,
          "| %s %d%% | %,d | %.4f | %.4f | %.4f | %.4f | %.4f | %+.1f%% |%n",
          row.trace,
          row.percent,
          row.capacity,
          row.ringway,
          row.ringwayLru,
          row.lru,
          row.s3Fifo,
          row.caffeine,
          100 * (row.ringway / row.best() - 1));
    }
  }

  /** Replays each trace at 1%, 10% and 30% of its distinct keys. */
  public static List<Row> replay(List<Path> paths) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (Path path : paths) {
      Trace trace = Trace.read(path);
      for (int percent : PERCENT_OF_KEYS) {
        rows.add(replay(trace, percent));
      }
    }
    return rows;
  }

  private static Row replay(Trace trace, int percent) {
    int capacity = (int) Math.max(1, (long) trace.distinctKeys() * percent / 100);
    return new Row(
        trace.name(),
        percent,
        capacity,
        trace.missRatio(store(Eviction.SCAN_RESISTANT, capacity)),
        trace.missRatio(store(Eviction.LRU, capacity)),
        trace.missRatio(lru(capacity)),
        trace.missRatio(new ReferenceS3Fifo(capacity, trace.distinctKeys())),
        trace.missRatio(caffeine(capacity)));
  }

  private static IntPredicate store(Eviction eviction, int capacity) {
    long memory = (2 << 20) + capacity * AMPLE_BYTES_PER_ITEM;
    Store store =
        new Store(new StoreSettings(memory, VALUE_BYTES, eviction, 1), () -> 1, SEED, capacity);
    return loading(store, key -> VALUE_BYTES);
  }

  /** Says whether the store has a key, and puts a value of the key's size if not. */
  static IntPredicate loading(Store store, IntUnaryOperator valueBytes) {
    Cursor cursor = store.cursor();
    byte[] key = new byte[Integer.BYTES];
    byte[] value = new byte[store.settings().maxValueBytes()];
    return number -> {
      ByteBuffer.wrap(key).putInt(number);
      boolean hit = cursor.seek(key, 0, key.length, store.hash(key, 0, key.length));
      if (hit) {
        cursor.markUsed();
      } else {
        cursor.put(value, 0, valueBytes.applyAsInt(number), 0, Store.NEVER);
      }
      cursor.release();
      return hit;
    };
  }

  private static IntPredicate lru(int capacity) {
    Set<Integer> oldestFirst = new LinkedHashSet<>();
    return key -> {
      boolean hit = oldestFirst.remove(key);
      oldestFirst.add(key);
      if (oldestFirst.size() > capacity) {
        oldestFirst.remove(oldestFirst.iterator().next());
      }
      return hit;
    };
  }

  /** Its upkeep runs on the calling thread, so that it never holds more than the capacity. */
  private static IntPredicate caffeine(int capacity) {
    Cache<Integer, Boolean> cache =
        Caffeine.newBuilder().maximumSize(capacity).executor(Runnable::run).build();
    return key -> {
      boolean hit = cache.getIfPresent(key) != null;
      if (!hit) {
        cache.put(key, true);
      }
      return hit;
    };
  }
}
