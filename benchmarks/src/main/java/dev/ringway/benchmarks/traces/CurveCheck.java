package dev.ringway.benchmarks.traces;

import dev.ringway.insight.Access;
import dev.ringway.insight.AccessLog;
import dev.ringway.insight.Insight;
import dev.ringway.insight.PoolMemory;
import dev.ringway.insight.Sizing.Point;
import dev.ringway.insight.Software;
import dev.ringway.store.Eviction;
import dev.ringway.store.Store;
import dev.ringway.store.StoreSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;

/**
 * Compares the curve that a router estimates from a trace with a replay of the whole trace in a
 * real store of each size. Each key has a size of its own, and the largest is seven times the
 * least.
 */
public final class CurveCheck {
  /** The store that the router stands in front of has this share of the items' bytes. */
  private static final int PRESENT_SHARE = 10;

  /** One size of one sample's curve. */
  public record Comparison(long seed, long memoryBytes, double estimated, double real) {
    /** In points of hit rate. */
    public double error() {
      return 100 * Math.abs(estimated - real);
    }
  }

  private final Trace trace;
  private final Eviction eviction;
  private final long allBytes;
  private final int[] valueBytes;
  private final int largestValue;
  private final long[] fingerprints;
  private final Map<Long, Double> realHitRates = new HashMap<>();
  private long hits;
  private long misses;

  /** Sizes the values so that those of all keys come to {@code allBytes}. */
  public CurveCheck(Trace trace, Eviction eviction, long allBytes) {
    this.trace = trace;
    this.eviction = eviction;
    this.allBytes = allBytes;
    int mean = (int) (allBytes / trace.distinctKeys());
    SplittableRandom random = new SplittableRandom(1);
    largestValue = mean * 7 / 4;
    valueBytes = random.ints(trace.distinctKeys(), mean / 4, largestValue).toArray();
    fingerprints = random.longs(trace.distinctKeys()).toArray();
  }

  /** Takes so many different samples, each in a log of so many events. */
  public List<Comparison> run(int seeds, int capacity) {
    List<Insight> samples =
        LongStream.range(0, seeds)
            .mapToObj(seed -> new Insight(capacity, seed, () -> hits, () -> misses))
            .toList();
    long present = allBytes / PRESENT_SHARE;
    IntPredicate store = storeOf(present);
    trace.missRatio(key -> show(key, store.test(key), samples));

    PoolMemory pool = new PoolMemory(Software.RINGWAY, eviction, 1, present, present);
    List<Comparison> comparisons = new ArrayList<>();
    for (int seed = 0; seed < seeds; seed++) {
      for (Point point : samples.get(seed).sizing(pool).curve()) {
        double real =
            realHitRates.computeIfAbsent(
                point.memoryBytes(), bytes -> 1 - trace.missRatio(storeOf(bytes)));
        comparisons.add(new Comparison(seed, point.memoryBytes(), point.hitRate(), real));
      }
    }
    return comparisons;
  }

  private boolean show(int key, boolean isHit, List<Insight> samples) {
    hits += isHit ? 1 : 0;
    misses += isHit ? 0 : 1;
    for (int i = 0; i < samples.size(); i++) {
      AccessLog log = samples.get(i).log();
      if (log.wants(fingerprints[key])) {
        long id = log.idOf(fingerprints[key], key);
        log.add(id, isHit ? Access.HIT : Access.MISS, Integer.BYTES, valueBytes[key], 0);
        if (!isHit) {
          log.add(id, Access.WRITE, Integer.BYTES, valueBytes[key], 0);
        }
      }
    }
    return isHit;
  }

  private IntPredicate storeOf(long memoryBytes) {
    StoreSettings settings = new StoreSettings(memoryBytes, largestValue, eviction, 1);
    return TraceReplay.loading(
        new Store(settings, () -> 1, /* seed= */ 1, Long.MAX_VALUE), key -> valueBytes[key]);
  }
}
