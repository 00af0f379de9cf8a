package dev.ringway.insight;

import dev.ringway.insight.Sizing.Point;
import dev.ringway.store.Eviction;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Chooses the sizes at which a {@link Replay} is played, and says how far to trust the result. */
final class Curve {
  private static final int LEAST_READS = 5000;
  private static final double MOST_UNSEEN = 0.1;

  /** In a smaller miniature, it matters too much which keys are in the sample. */
  private static final int LEAST_ITEMS = 64;

  /** No node can have less. */
  private static final long LEAST_BYTES_PER_SERVER = 2 << 20;

  private static final int MOST_DOUBLINGS = 12;
  private static final double GOAL = 0.99;
  private static final int BISECTIONS = 3;

  /** A doubt about a smaller share of the reads gets no note. */
  private static final double NOTABLE = 0.02;

  private final Replay replay;
  private final Replay.Counted counted;
  private final PoolMemory pool;
  private final int historySeconds;

  Curve(Replay replay, PoolMemory pool, int historySeconds) {
    this.replay = replay;
    this.pool = pool;
    this.historySeconds = historySeconds;
    counted = replay.counted();
  }

  static Sizing learning(PoolMemory pool, long reads) {
    return learning(
        pool,
        reads,
        text("Too little traffic so far: %,d sampled reads, of %,d needed.", reads, LEAST_READS));
  }

  private static Sizing learning(PoolMemory pool, long reads, String why) {
    return new Sizing(
        Sizing.LEARNING,
        policyOf(pool),
        null,
        limitOf(pool),
        List.of(),
        null,
        null,
        reads,
        0,
        List.of(why));
  }

  Sizing draw() {
    if (counted.sampledReads() < LEAST_READS) {
      return learning(pool, counted.sampledReads());
    }
    double unseen = replay.shareOfReads(counted.unseen());
    if (unseen > MOST_UNSEEN) {
      return learning(pool, counted.sampledReads(), unseenNote(unseen) + " It needs to see more.");
    }
    List<Point> points =
        sizes().stream().map(bytes -> new Point(bytes, replay.hitRateAt(bytes))).toList();
    double best = replay.hitRateAt(Long.MAX_VALUE);
    return new Sizing(
        Sizing.READY,
        policyOf(pool),
        null,
        limitOf(pool),
        points,
        best,
        memoryForGoal(points),
        counted.sampledReads(),
        counted.seconds(),
        notes(points, best, unseen));
  }

  /** Each power of two, and half as much again. */
  private SortedSet<Long> sizes() {
    long most = replay.mostUsefulBytes();
    long least =
        Math.max(
            Math.max(replay.resolutionFor(LEAST_ITEMS), most >> MOST_DOUBLINGS),
            LEAST_BYTES_PER_SERVER * pool.servers());
    SortedSet<Long> sizes = new TreeSet<>();
    for (long size = Long.highestOneBit(least);
        sizes.isEmpty() || sizes.last() < most;
        size += Long.lowestOneBit(size) / (Long.bitCount(size) == 1 ? 2 : 1)) {
      if (size >= least) {
        sizes.add(size);
      }
    }
    if (pool.limitBytes() >= Math.max(1, replay.resolutionFor(LEAST_ITEMS))) {
      sizes.add(pool.limitBytes());
    }
    return sizes;
  }

  private @Nullable Long memoryForGoal(List<Point> points) {
    long tooLittle = 0;
    for (Point point : points) {
      if (point.hitRate() >= GOAL) {
        return tooLittle == 0 ? point.memoryBytes() : narrow(tooLittle, point.memoryBytes());
      }
      tooLittle = point.memoryBytes();
    }
    return null;
  }

  private long narrow(long tooLittle, long enough) {
    for (int i = 0; i < BISECTIONS; i++) {
      long between = (tooLittle + enough) / 2;
      if (replay.hitRateAt(between) >= GOAL) {
        enough = between;
      } else {
        tooLittle = between;
      }
    }
    return enough;
  }

  private List<String> notes(List<Point> points, double best, double unseen) {
    List<String> notes = new ArrayList<>();
    if (best < GOAL) {
      notes.add(
          text(
              "%.1f%% of reads are of keys that are absent, expired, deleted or not used before in the %s of history. More memory does not help those.",
              100 * (1 - best), describe(historySeconds)));
    }
    if (unseen > NOTABLE) {
      notes.add(unseenNote(unseen) + " For those, smaller sizes are a guess.");
    }
    double real = (double) counted.reads().hits() / counted.reads().all();
    for (Point point : points) {
      if (point.memoryBytes() == pool.limitBytes() && Math.abs(point.hitRate() - real) > NOTABLE) {
        notes.add(
            text(
                "At the present size the estimate is %.1f%%, but the same reads hit %.1f%%. Other clients may share the servers, or the pool has just changed.",
                100 * point.hitRate(), 100 * real));
      }
    }
    notes.add(
        "Only this router's traffic is seen. Other routers and Java clients need memory too.");
    return List.copyOf(notes);
  }

  private static String unseenNote(double share) {
    return text("%.0f%% of reads find keys that this router has not seen before.", 100 * share);
  }

  private static String describe(int seconds) {
    return seconds < 120
        ? Math.max(1, seconds) + " s"
        : seconds < 7200 ? seconds / 60 + " min" : seconds / 3600 + " h";
  }

  private static String policyOf(PoolMemory pool) {
    return pool.eviction() == Eviction.LRU ? "lru" : "scan-resistant";
  }

  private static @Nullable Long limitOf(PoolMemory pool) {
    return pool.limitBytes() > 0 ? pool.limitBytes() : null;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String text(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
