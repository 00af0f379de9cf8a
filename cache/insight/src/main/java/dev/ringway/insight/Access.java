package dev.ringway.insight;

/** What a request did to one key. */
public enum Access {
  HIT,
  MISS,
  /** Replaced the value and the expiry. */
  WRITE,
  /** Changed or created the item, and kept its expiry. The size given is the least it can have. */
  UPDATE,
  /** Anything else that keeps an item from being evicted. */
  USE,
  /** Replaced the expiry. */
  EXPIRE,
  DELETE,
  /** Deleted every key. */
  FLUSH
}
