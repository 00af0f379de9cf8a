package dev.ringway.insight;

import java.util.ArrayList;
import java.util.List;

/**
 * The finished blocks of a log, oldest first, and the choice of how many keys to sample.
 *
 * <p>It begins with every key. When it is full it gives up half of its keys, past and future, and
 * so can reach twice as far back. Once too few keys would be left, it forgets the oldest blocks
 * instead. Guarded by the log's lock.
 */
final class History {
  private static final int LONGEST_SECONDS = 24 * 3600;

  /** Half of these still give a curve to within a point or two. */
  private static final int KEYS_TO_HALVE = 8192;

  /** More would only make a replay slower. */
  private static final int MOST_KEYS = 1 << 16;

  private static final int LAST_LEVEL = 24;

  /** Thinning is spread over calls, since they hold up a thread that serves. */
  private static final int BLOCKS_PER_THINNING = 4;

  // A sample has starved if this long brought so many reads, and yet so few of its keys.
  private static final int STARVED_SECONDS = 30 * 60;
  private static final int STARVED_READS = 10_000;
  private static final int STARVED_KEYS = 256;

  private final int capacity;
  private final List<Block> blocks = new ArrayList<>();
  private int level;
  private int events;
  private boolean hasForgotten;

  History(int capacity) {
    this.capacity = capacity;
  }

  int level() {
    return level;
  }

  /** Whether anything that was recorded has been dropped. */
  boolean hasForgotten() {
    return hasForgotten;
  }

  List<Block> blocks() {
    return blocks;
  }

  /** Adds a block, and returns how many old events had to go for it. */
  int add(Block block) {
    blocks.add(block);
    events += block.size();
    while (block.startSecond - blocks.get(0).startSecond > LONGEST_SECONDS) {
      forgetOldest();
    }
    if (!thinSome()) {
      return 0;
    }
    double keys = Block.keysIn(blocks);
    if (level < LAST_LEVEL && keys > (events > capacity ? KEYS_TO_HALVE : MOST_KEYS)) {
      level++;
      thinSome();
      return 0;
    }
    if (hasStarved(block.startSecond)) {
      startAgain();
    }
    int before = events;
    while (events > capacity) {
      forgetOldest();
    }
    return before - events;
  }

  /** Returns whether all blocks were at the present level already. */
  private boolean thinSome() {
    int thinned = 0;
    for (int i = 0; i < blocks.size() && thinned < BLOCKS_PER_THINNING * Recording.EVENTS; i++) {
      Block dense = blocks.get(i);
      if (dense.level < level) {
        Block thin = dense.thinnedTo(level);
        blocks.set(i, thin);
        events += thin.size() - dense.size();
        thinned += 1 + dense.size();
      }
    }
    return thinned == 0;
  }

  private boolean hasStarved(int now) {
    if (level == 0 || now - blocks.get(0).startSecond < STARVED_SECONDS) {
      return false;
    }
    List<Block> recent =
        blocks.stream().filter(block -> now - block.startSecond <= STARVED_SECONDS).toList();
    return Block.readsIn(recent).all() >= STARVED_READS && Block.keysIn(recent) < STARVED_KEYS;
  }

  /** A denser sample cannot be had for the past. */
  private void startAgain() {
    blocks.clear();
    events = 0;
    level = 0;
    hasForgotten = true;
  }

  private void forgetOldest() {
    events -= blocks.remove(0).size();
    hasForgotten = true;
  }
}
