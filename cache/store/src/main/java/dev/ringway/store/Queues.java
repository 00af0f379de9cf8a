package dev.ringway.store;

/** What a {@link Policy} sees of the items: two queues, and the ghosts of evicted keys. */
interface Queues<Q> {
  Q probation();

  Q main();

  int count();

  long probationBytes();

  /** Those of both queues. */
  long evictableBytes();

  void addGhost(long hash);

  /** Removes the key's ghost, and says whether it was there. */
  boolean takeGhost(long hash);
}
