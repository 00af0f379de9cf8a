package dev.ringway.insight;

import org.jspecify.annotations.Nullable;

/**
 * Draws the curve on the thread that asks for it, and keeps it long enough that asking all the time
 * takes only a small share of a core.
 */
final class Sizer {
  /** A step takes some tens of nanoseconds. */
  private static final long STEPS_PER_SECOND = 200_000;

  /** Writing the script costs as much as playing it this often. */
  private static final int PLAYS_PER_SCRIPT = 4;

  private record Drawn(Sizing sizing, PoolMemory pool, long recorded, long keptUntil) {}

  private final AccessLog log;
  private @Nullable Drawn last;

  Sizer(AccessLog log) {
    this.log = log;
  }

  synchronized Sizing sizing(PoolMemory pool, int now) {
    long recorded = log.recorded();
    if (recorded == 0) {
      return Curve.learning(pool, 0);
    }
    Drawn drawn = last;
    if (drawn == null || !drawn.pool.isLike(pool) || isOutdated(drawn, recorded, now)) {
      drawn = draw(pool, recorded, now);
      last = drawn;
    }
    return drawn.sizing;
  }

  /** A young log changes fast, and doubles only so many times. */
  private static boolean isOutdated(Drawn drawn, long recorded, int now) {
    return recorded > drawn.recorded && (now >= drawn.keptUntil || recorded >= 2 * drawn.recorded);
  }

  private Drawn draw(PoolMemory pool, long recorded, int now) {
    AccessLog.Snapshot snapshot = log.snapshot();
    long events = snapshot.blocks().stream().mapToLong(Block::size).sum();
    if (events == 0) {
      return new Drawn(Curve.learning(pool, 0), pool, recorded, now);
    }
    Replay replay = new Replay(snapshot, pool);
    int historySeconds = snapshot.second() - snapshot.blocks().get(0).startSecond;
    Sizing sizing = new Curve(replay, pool, historySeconds).draw();
    long steps = replay.stepsPlayed() + PLAYS_PER_SCRIPT * events;
    return new Drawn(sizing, pool, recorded, now + steps / STEPS_PER_SECOND);
  }
}
