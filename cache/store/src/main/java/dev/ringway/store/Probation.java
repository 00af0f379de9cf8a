package dev.ringway.store;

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
@SuppressWarnings("ReferenceEquality")
final class Probation<Q> implements Policy<Q> {
  private static final double FIRST_SHARE = 0.1;
  private static final double LEAST_SHARE = 0.05;
  private static final double MOST_SHARE = 0.9;

  /** "A moment ago" is within as many evictions as about a tenth of the items. */
  private static final int ITEMS_PER_RECENT_EVICTION = 7;

  private final Queues<Q> items;
  private final RecentEvictions fromProbation = new RecentEvictions();
  private final RecentEvictions fromMain = new RecentEvictions();
  private double share = FIRST_SHARE;

  Probation(Queues<Q> items) {
    this.items = items;
  }

  @Override
  public int mostUses() {
    return Header.MOST_USES;
  }

  @Override
  public Q admit(long hash) {
    int horizon = horizon();
    int vote = (fromProbation.take(hash, horizon) ? 1 : 0) - (fromMain.take(hash, horizon) ? 1 : 0);
    if (vote != 0) {
      double step = (double) RecentEvictions.weight(horizon) / Math.max(1, items.count());
      share = Math.max(LEAST_SHARE, Math.min(MOST_SHARE, share + vote * step));
    }
    return items.takeGhost(hash) ? items.main() : items.probation();
  }

  @Override
  public Q victims() {
    return items.probationBytes() > share * items.evictableBytes()
        ? items.probation()
        : items.main();
  }

  @Override
  public int usesAfterReprieve(int uses, Q from) {
    return from == items.main() ? uses - 1 : 0;
  }

  @Override
  public void evicted(long hash, Q from) {
    if (from == items.main()) {
      fromMain.add(hash, horizon());
      return;
    }
    fromProbation.add(hash, horizon());
    items.addGhost(hash);
  }

  private int horizon() {
    return Integer.highestOneBit(Math.max(1, items.count() / ITEMS_PER_RECENT_EVICTION));
  }
}
