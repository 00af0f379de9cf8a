package dev.ringway.store;

/** {@link Eviction#LRU}: one log, and one mark on each item that was used. */
final class SecondChance<Q> implements Policy<Q> {
  private final Q log;

  SecondChance(Queues<Q> queues) {
    log = queues.main();
  }

  @Override
  public int mostUses() {
    return 1;
  }

  @Override
  public Q admit(long hash) {
    return log;
  }

  @Override
  public Q victims() {
    return log;
  }

  @Override
  public int usesAfterReprieve(int uses, Q from) {
    return 0;
  }

  @Override
  public void evicted(long hash, Q from) {}
}
