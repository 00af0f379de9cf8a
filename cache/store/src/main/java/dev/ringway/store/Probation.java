package dev.ringway.store;

/** {@link Eviction#SCAN_RESISTANT}: S3-FIFO. */
final class Probation implements Policy {
  private final Items items;

  Probation(Items items) {
    this.items = items;
  }

  @Override
  public int mostUses() {
    return Header.MOST_USES;
  }

  @Override
  public Log admit(long hash) {
    int home = items.index.home(hash);
    return Bucket.takeGhost(items.pages.chunk(home), Pages.offsetInChunk(home), KeyHash.ghost(hash))
        ? items.main
        : items.probation;
  }

  @Override
  public Log victims() {
    return items.probation.bytes() * 10 > items.bytes() ? items.probation : items.main;
  }

  @Override
  public Log reprieve(Item item, Log from) {
    item.setUses(from == items.main ? item.uses() - 1 : 0);
    return items.main;
  }

  @Override
  public void evicted(long hash, Log from) {
    if (from == items.probation) {
      int home = items.index.home(hash);
      Bucket.addGhost(items.pages.chunk(home), Pages.offsetInChunk(home), KeyHash.ghost(hash));
    }
  }
}
