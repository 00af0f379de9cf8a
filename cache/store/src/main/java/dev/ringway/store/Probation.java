package dev.ringway.store;

import java.nio.ByteBuffer;

/**
 * {@link Eviction#SCAN_RESISTANT}: S3-FIFO, with a probation queue that finds its own size.
 *
 * <p>A new item starts on probation. If it is used there it joins the main log; if not it is
 * evicted and leaves a ghost, and a key that returns while its ghost lasts skips probation. In the
 * main log each use, up to seven, buys one more round.
 *
 * <p>A miss on a key that one of the logs evicted a moment ago would have been a hit had that log
 * been a little longer. Each such miss moves a little memory to that log.
 */
final class Probation implements Policy {
  private static final double FIRST_SHARE = 0.1;
  private static final double LEAST_SHARE = 0.05;
  private static final double MOST_SHARE = 0.9;

  /** "A moment ago" is within as many evictions as about a tenth of the items. */
  private static final int ITEMS_PER_RECENT_EVICTION = 7;

  private final Items items;
  private final RecentEvictions fromProbation = new RecentEvictions();
  private final RecentEvictions fromMain = new RecentEvictions();
  private double share = FIRST_SHARE;

  Probation(Items items) {
    this.items = items;
  }

  @Override
  public int mostUses() {
    return Header.MOST_USES;
  }

  @Override
  public Log admit(long hash) {
    int horizon = horizon();
    int vote = (fromProbation.take(hash, horizon) ? 1 : 0) - (fromMain.take(hash, horizon) ? 1 : 0);
    if (vote != 0) {
      double step = (double) RecentEvictions.weight(horizon) / Math.max(1, items.count());
      share = Math.max(LEAST_SHARE, Math.min(MOST_SHARE, share + vote * step));
    }
    int home = items.index.home(hash);
    ByteBuffer chunk = items.pages.chunk(home);
    boolean returning = Bucket.takeGhost(chunk, Pages.offsetInChunk(home), KeyHash.ghost(hash));
    return returning ? items.main : items.probation;
  }

  @Override
  public Log victims() {
    return items.probation.bytes() > share * items.evictableBytes() ? items.probation : items.main;
  }

  @Override
  public Log reprieve(Item item, Log from) {
    item.setUses(from == items.main ? item.uses() - 1 : 0);
    return items.main;
  }

  @Override
  public void evicted(long hash, Log from) {
    if (from == items.main) {
      fromMain.add(hash, horizon());
      return;
    }
    fromProbation.add(hash, horizon());
    int home = items.index.home(hash);
    Bucket.addGhost(items.pages.chunk(home), Pages.offsetInChunk(home), KeyHash.ghost(hash));
  }

  private int horizon() {
    return Integer.highestOneBit(Math.max(1, items.count() / ITEMS_PER_RECENT_EVICTION));
  }
}
