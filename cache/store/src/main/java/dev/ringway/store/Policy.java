package dev.ringway.store;

/** Chooses the items that a full shard keeps. A queue is a {@link Log}, except in a model. */
interface Policy<Q> {
  static <Q> Policy<Q> of(Eviction eviction, Queues<Q> queues) {
    return eviction == Eviction.LRU ? new SecondChance<>(queues) : new Probation<>(queues);
  }

  /** The count of uses at which a hit no longer writes to the item. */
  int mostUses();

  /** The queue for a key that is not in the store. */
  Q admit(long hash);

  /** The queue whose oldest items are judged next. It is empty only if nothing is evictable. */
  Q victims();

  /** The uses with which an item starts again in the main queue, once the oldest of this one. */
  int usesAfterReprieve(int uses, Q from);

  void evicted(long hash, Q from);
}
