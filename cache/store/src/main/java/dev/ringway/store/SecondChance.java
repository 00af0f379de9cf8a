package dev.ringway.store;

/** {@link Eviction#LRU}: one log, and one mark on each item that was used. */
final class SecondChance implements Policy {
  private final Log log;

  SecondChance(Items items) {
    log = items.main;
  }

  @Override
  public int mostUses() {
    return 1;
  }

  @Override
  public Log admit(long hash) {
    return log;
  }

  @Override
  public Log victims() {
    return log;
  }

  @Override
  public Log reprieve(Item item, Log from) {
    item.setUses(0);
    return log;
  }

  @Override
  public void evicted(long hash, Log from) {}
}
