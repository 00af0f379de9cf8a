package dev.ringway.insight;

import dev.ringway.store.EvictionModel;

/** A cache that is as much smaller than the real one as the sample is. It plays one script. */
final class Miniature {
  private static final int NEVER = Integer.MAX_VALUE;

  /** A sweep looks at every key, so it waits for one step for every few of them. */
  private static final int KEYS_SWEPT_PER_STEP = 16;

  private final EvictionModel items;
  private final int[] expiresAt;
  private int second;
  private int earliestExpiry = NEVER;
  private int lastSweep;
  private long misses;
  private long peakBytes;

  Miniature(EvictionModel items, int keys) {
    this.items = items;
    expiresAt = new int[keys];
  }

  /** Plays the script, and returns the misses from one of its steps on. */
  long play(Script script, int firstCounted) {
    play(script, 0, firstCounted);
    misses = 0;
    play(script, firstCounted, script.size());
    return misses;
  }

  /** The most that it has held. */
  long peakBytes() {
    return peakBytes;
  }

  private void play(Script script, int from, int to) {
    for (int step = from; step < to; step++) {
      int key = script.key(step);
      int bytes = script.itemBytes(step);
      int ttl = script.ttlSeconds(step);
      if (expiresAt[key] <= second) {
        items.remove(key);
      }
      switch (script.action(step)) {
        case READ -> misses += items.use(key) ? 0 : 1;
        case READ_OR_LOAD -> {
          if (!items.use(key)) {
            misses++;
            put(key, bytes, ttl);
          }
        }
        case READ_UNSEEN, PUT -> put(key, bytes, ttl);
        case FILL -> {
          if (!items.has(key)) {
            put(key, bytes, ttl);
          }
        }
        case USE -> items.use(key);
        case EXPIRE -> expireIn(key, ttl);
        case DELETE -> items.remove(key);
        case FLUSH -> items.clear();
        case TICK -> tick(ttl, step);
      }
    }
  }

  private void put(int key, int bytes, int ttl) {
    if (ttl != Script.KEEP_EXPIRY) {
      expireIn(key, ttl);
    } else if (!items.has(key)) {
      expiresAt[key] = NEVER;
    }
    items.put(key, bytes);
    peakBytes = Math.max(peakBytes, items.usedBytes());
  }

  private void expireIn(int key, int ttl) {
    expiresAt[key] = ttl == Script.FOR_EVER ? NEVER : second + ttl;
    earliestExpiry = Math.min(earliestExpiry, expiresAt[key]);
  }

  /** Servers free expired items soon, whether or not they are read. */
  private void tick(int now, int step) {
    second = now;
    if (now < earliestExpiry || step - lastSweep < expiresAt.length / KEYS_SWEPT_PER_STEP) {
      return;
    }
    lastSweep = step;
    earliestExpiry = NEVER;
    for (int key = 0; key < expiresAt.length; key++) {
      if (expiresAt[key] <= now) {
        items.remove(key);
      } else {
        earliestExpiry = Math.min(earliestExpiry, expiresAt[key]);
      }
    }
  }
}
