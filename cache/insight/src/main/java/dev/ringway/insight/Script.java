package dev.ringway.insight;

import java.util.Arrays;

/** What the application does to the sampled keys, in terms that hold for a cache of any size. */
final class Script {
  /** In place of a time to live. */
  static final int FOR_EVER = 0;

  static final int KEEP_EXPIRY = -1;

  enum Action {
    /** The real cache missed, so the application's own write follows, if it makes one. */
    READ,
    /** The real cache hit. Where this one misses, the application would load the item. */
    READ_OR_LOAD,
    /** The real cache had a key that the log has not seen, so no replay can judge the read. */
    READ_UNSEEN,
    /** A write after a miss, which a cache that hit would not have had. */
    FILL,
    PUT,
    USE,
    EXPIRE,
    DELETE,
    FLUSH,
    /** The time is now the second given as the time to live. */
    TICK
  }

  private static final Action[] ACTIONS = Action.values();
  private static final int ACTION_BITS = 4;
  private static final int INTS = 3;

  private int[] steps;
  private int size;

  Script(int expectedSteps) {
    steps = new int[INTS * (expectedSteps + 1)];
  }

  @SuppressWarnings("EnumOrdinal")
  void add(Action action, int key, int itemBytes, int ttlSeconds) {
    int at = INTS * size++;
    if (at == steps.length) {
      steps = Arrays.copyOf(steps, INTS * (size + size / 4));
    }
    steps[at] = key << ACTION_BITS | action.ordinal();
    steps[at + 1] = itemBytes;
    steps[at + 2] = ttlSeconds;
  }

  int size() {
    return size;
  }

  Action action(int step) {
    return ACTIONS[steps[INTS * step] & ((1 << ACTION_BITS) - 1)];
  }

  int key(int step) {
    return steps[INTS * step] >>> ACTION_BITS;
  }

  int itemBytes(int step) {
    return steps[INTS * step + 1];
  }

  int ttlSeconds(int step) {
    return steps[INTS * step + 2];
  }
}
