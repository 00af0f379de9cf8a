package dev.ringway.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A store's eviction without its data: the same {@link Policy} over numbered keys that have only a
 * size. It can be of any size, however small, and has no dead space. For one thread.
 */
public final class EvictionModel {
  /** What a shard keeps free to work in. */
  public static final int WORKING_BYTES = 200 * 1024;

  /** The rows of pages, and the ends of segments that no record fits. */
  private static final double PACKING = 1.01;

  private static final byte ABSENT = -1;

  /** A circular list through {@link #older} and {@link #younger}, with an entry of its own. */
  private static final class Queue {
    final int anchor;
    long bytes;

    Queue(int anchor) {
      this.anchor = anchor;
    }
  }

  private final long limitBytes;
  private final Queue probation;
  private final Queue main;
  private final Policy<Queue> policy;
  private final long[] hashes;
  private final int[] older;
  private final int[] younger;
  private final int[] sizes;
  private final byte[] uses;
  private final boolean[] isInMain;
  private final ByteBuffer buckets;
  private int count;

  /**
   * Makes an empty model for the keys from 0 up to {@code keys}.
   *
   * @param meanItemBytes sets the size of the index, and so how long ghosts last
   */
  public EvictionModel(Eviction eviction, long limitBytes, int keys, double meanItemBytes) {
    this.limitBytes = limitBytes;
    hashes = new SplittableRandom(keys).longs(keys).toArray();
    older = new int[keys + 2];
    younger = new int[keys + 2];
    sizes = new int[keys];
    uses = new byte[keys];
    isInMain = new boolean[keys];
    probation = emptyQueue(keys);
    main = emptyQueue(keys + 1);
    Arrays.fill(uses, ABSENT);
    double items = Math.min(keys, limitBytes / meanItemBytes);
    int bucketCount = 1 + (int) (items / (Bucket.SLOTS * IndexResizer.loadBeside(meanItemBytes)));
    buckets = ByteBuffer.allocate(bucketCount * Pages.LINE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    policy = Policy.of(eviction, new View());
  }

  /** How much of a full store's memory an item takes, with its share of the index. */
  public static int bytesOf(int keyLength, int valueLength, boolean expires) {
    long header = Header.of(keyLength, valueLength, expires ? Header.EXPIRY : 0, 0, 0);
    double item = (double) Header.keyOffset(header) + keyLength + valueLength;
    double index = Pages.LINE_BYTES / (Bucket.SLOTS * IndexResizer.loadBeside(item));
    return (int) Math.round(item * PACKING + index);
  }

  public long usedBytes() {
    return probation.bytes + main.bytes;
  }

  public boolean has(int key) {
    return uses[key] != ABSENT;
  }

  /** Counts a use of the key's item, and says whether there is one. */
  public boolean use(int key) {
    if (!has(key)) {
      return false;
    }
    uses[key] = (byte) Math.min(policy.mostUses(), uses[key] + 1);
    return true;
  }

  /** Inserts or overwrites, and evicts what it must. An item above the limit is not kept. */
  public void put(int key, int bytes) {
    boolean overwrites = use(key);
    if (overwrites && sizes[key] == bytes) {
      return;
    }
    Queue queue = overwrites ? queueOf(key) : policy.admit(hashes[key]);
    int usesKept = overwrites ? uses[key] : 0;
    remove(key);
    if (bytes <= limitBytes) {
      while (usedBytes() + bytes > limitBytes) {
        judgeOldest();
      }
      sizes[key] = bytes;
      append(key, queue, usesKept);
    }
  }

  public void remove(int key) {
    if (has(key)) {
      younger[older[key]] = younger[key];
      older[younger[key]] = older[key];
      queueOf(key).bytes -= sizes[key];
      uses[key] = ABSENT;
      count--;
    }
  }

  public void clear() {
    while (count > 0) {
      remove(younger[policy.victims().anchor]);
    }
  }

  private void judgeOldest() {
    Queue from = policy.victims();
    int key = younger[from.anchor];
    int used = uses[key];
    if (used == 0) {
      policy.evicted(hashes[key], from);
    }
    remove(key);
    if (used > 0) {
      append(key, main, policy.usesAfterReprieve(used, from));
    }
  }

  private void append(int key, Queue queue, int used) {
    older[key] = older[queue.anchor];
    younger[key] = queue.anchor;
    younger[older[key]] = key;
    older[queue.anchor] = key;
    queue.bytes += sizes[key];
    isInMain[key] = queue == main;
    uses[key] = (byte) used;
    count++;
  }

  private Queue queueOf(int key) {
    return isInMain[key] ? main : probation;
  }

  private Queue emptyQueue(int anchor) {
    older[anchor] = anchor;
    younger[anchor] = anchor;
    return new Queue(anchor);
  }

  private final class View implements Queues<Queue> {
    @Override
    public Queue probation() {
      return probation;
    }

    @Override
    public Queue main() {
      return main;
    }

    @Override
    public int count() {
      return count;
    }

    @Override
    public long probationBytes() {
      return probation.bytes;
    }

    @Override
    public long evictableBytes() {
      return usedBytes();
    }

    @Override
    public void addGhost(long hash) {
      Bucket.addGhost(buckets, home(hash), KeyHash.ghost(hash));
    }

    @Override
    public boolean takeGhost(long hash) {
      return Bucket.takeGhost(buckets, home(hash), KeyHash.ghost(hash));
    }

    private int home(long hash) {
      return KeyHash.page(hash, buckets.capacity() / Pages.LINE_BYTES) * Pages.LINE_BYTES;
    }
  }
}
