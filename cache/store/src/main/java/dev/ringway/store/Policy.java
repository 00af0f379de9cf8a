package dev.ringway.store;

/** Chooses the items that a full shard keeps. */
interface Policy {
  /** The count of uses at which a hit no longer writes to the item. */
  int mostUses();

  /** The log for a key that is not in the store. */
  Log admit(long hash);

  /** The log whose oldest items are judged next. It is empty only if nothing is evictable. */
  Log victims();

  /** The log in which a used item starts again after it was the oldest of this one. */
  Log reprieve(Item item, Log from);

  void evicted(long hash, Log from);
}
