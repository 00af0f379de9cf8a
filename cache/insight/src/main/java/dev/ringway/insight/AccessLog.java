package dev.ringway.insight;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Everything that happened to a sample of the keys, in bounded memory. Safe to share between
 * threads; only a sampled key takes the lock, which puts the threads' events in one order.
 *
 * <p>The share of requests that it records falls as its {@link History} halves the sample. Where
 * there are too few keys for that, it rests between stretches, and so still keeps to a budget.
 */
public final class AccessLog {
  /** Of 16 bytes each. */
  public static final int MOST_EVENTS = 1 << 20;

  private static final int EVENTS_PER_SECOND = 4000;
  private static final int STRETCHES = 4;
  private static final long UPPER_HALF = -1L << Integer.SIZE;

  /** What has been recorded. The blocks may be denser than {@code level}. */
  record Snapshot(List<Block> blocks, int level, boolean hasForgotten, int second) {}

  private final long multiplier;
  private final long increment;
  private final int stretchEvents;
  private final Supplier<Reads> reads;
  private final History history;
  private final Recording recording = new Recording();

  /** The sampled keys' ids are below this, which is 0 during a rest. */
  private volatile long bound = Block.boundOf(0);

  private int second;
  private long recorded;
  private int stretchStart;
  private int forgottenInStretch;
  private int endOfRest;
  private boolean flushedInRest;

  /**
   * Makes an empty log, which takes memory only as it fills.
   *
   * @param seed chooses the sample
   * @param reads counts them from the start
   */
  AccessLog(int capacity, long seed, Supplier<Reads> reads) {
    SplittableRandom random = new SplittableRandom(seed);
    multiplier = random.nextLong() | 1;
    increment = random.nextLong();
    stretchEvents = capacity / STRETCHES;
    this.reads = reads;
    history = new History(capacity);
  }

  /** Whether the key with this fingerprint is in the sample. Takes no lock. */
  public boolean wants(long fingerprint) {
    return rankOf(fingerprint) < bound;
  }

  /** Returns a key's name in the log, from its fingerprint and any other hash of it. */
  public long idOf(long fingerprint, int hash) {
    return (rankOf(fingerprint) & UPPER_HALF) | Integer.toUnsignedLong(hash);
  }

  private long rankOf(long fingerprint) {
    return (fingerprint * multiplier + increment) >>> 1;
  }

  /**
   * Records an access, if the key is still wanted.
   *
   * @param ttlSeconds 0 for no expiry; counts for a write and a new expiry only
   */
  public synchronized void add(
      long id, Access access, int keyBytes, int valueBytes, long ttlSeconds) {
    if (id < bound) {
      int offset = second - recording.startSecond();
      recording.add(id, Event.of(access, offset, keyBytes, ttlSeconds, valueBytes));
      recorded++;
      if (recording.isFull()) {
        finishBlock();
      }
    }
  }

  /** Records that every key was deleted. */
  public synchronized void flushed() {
    flushedInRest = isResting();
    // This id is in every sample.
    add(0, Access.FLUSH, 0, 0, 0);
  }

  synchronized void tick(int now) {
    second = now;
    if (isResting() && now >= endOfRest) {
      beginBlock();
      if (flushedInRest) {
        flushed();
      }
    } else if (!isResting() && now - recording.startSecond() >= Event.SECONDS) {
      finishBlock();
    }
  }

  private void finishBlock() {
    Block block = recording.toBlock(history.level(), reads.get());
    if (block.size() > 0 || block.reads.all() > 0) {
      forgottenInStretch += history.add(block);
    }
    if (forgottenInStretch >= stretchEvents) {
      endOfRest = stretchStart + forgottenInStretch / EVENTS_PER_SECOND;
      stretchStart = Math.max(second, endOfRest);
      forgottenInStretch = 0;
    } else if (forgottenInStretch == 0) {
      stretchStart = second;
    }
    if (second < endOfRest) {
      bound = 0;
    } else {
      beginBlock();
    }
  }

  private void beginBlock() {
    recording.begin(second, reads.get());
    bound = Block.boundOf(history.level());
  }

  private boolean isResting() {
    return bound == 0;
  }

  /** How many events there have ever been. */
  synchronized long recorded() {
    return recorded;
  }

  synchronized Snapshot snapshot() {
    List<Block> blocks = new ArrayList<>(history.blocks());
    if (!isResting()) {
      blocks.add(recording.toBlock(history.level(), reads.get()));
    }
    return new Snapshot(blocks, history.level(), history.hasForgotten(), second);
  }
}
