package dev.ringway.store;

import static dev.ringway.store.Pages.LINE_BYTES;
import static dev.ringway.store.Pages.offsetInChunk;

import java.nio.ByteBuffer;

/**
 * Loads what a run of lookups will need, so that the cache misses overlap.
 *
 * <p>Java has no prefetch instruction, and a plain load holds its place in the processor's window
 * until it is answered. So the fewer instructions lie between two loads, the more of them overlap:
 * addresses are worked out in one loop, and touched in another that does nothing else.
 *
 * <p>It takes no lock, so what it reads may be stale or torn. It uses that only to choose what else
 * to read, and checks each such address against its buffer.
 */
final class Prefetcher {
  private static final int BATCH = 64;
  private static final int MOST_PROBES = 3;

  /** Further into an item, the processor's own prefetching keeps up. */
  private static final int MOST_ITEM_BYTES = 3 * LINE_BYTES;

  private final Shard[] shards;
  private final Hints hints;
  private final long[] probeHashes = new long[BATCH];
  private final ByteBuffer[] bucketChunks = new ByteBuffer[BATCH];
  private final int[] buckets = new int[BATCH];
  private final ByteBuffer[] itemChunks = new ByteBuffer[BATCH];
  private final int[] itemOffsets = new int[BATCH];
  private int itemCount;

  @SuppressWarnings("UnusedVariable") // Keeps the loads from being optimised away.
  private int touched;

  Prefetcher(Shard[] shards, Hints hints) {
    this.hints = hints;
    this.shards = shards;
  }

  void prefetch(long[] hashes, int from, int to) {
    for (int start = from; start < to; start += BATCH) {
      int pending = locateBuckets(hashes, start, Math.min(to, start + BATCH));
      itemCount = 0;
      for (int probe = 0; probe < MOST_PROBES && pending > 0; probe++) {
        touchBuckets(pending);
        pending = readBuckets(pending);
      }
      touchItems(shardOf(hashes[start]).items);
    }
  }

  private int locateBuckets(long[] hashes, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      Shard shard = shardOf(hashes[i]);
      int bucket = shard.index.home(hashes[i]);
      ByteBuffer chunk = shard.pages.chunk(bucket);
      if (offsetInChunk(bucket) < chunk.limit()) {
        probeHashes[count] = hashes[i];
        bucketChunks[count] = chunk;
        buckets[count++] = bucket;
      }
    }
    return count;
  }

  private void touchBuckets(int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += bucketChunks[i].get(offsetInChunk(buckets[i]));
    }
    touched += sum;
  }

  /** Notes each key's likely item, and returns how many keys must try another bucket. */
  private int readBuckets(int count) {
    int pending = 0;
    for (int i = 0; i < count; i++) {
      long hash = probeHashes[i];
      int tag = KeyHash.tag(hash);
      ByteBuffer chunk = bucketChunks[i];
      int at = offsetInChunk(buckets[i]);
      long slots = Bucket.matches(chunk, at, tag);
      if (slots != 0) {
        int slot = Bucket.firstSlot(slots);
        int address = Bucket.address(chunk, at, slot);
        hints.put(hash, Bucket.entry(buckets[i], slot), address);
        noteItem(shardOf(hash).pages, address);
      } else if (Bucket.hasOverflowed(chunk, at, tag)) {
        probeHashes[pending] = hash;
        bucketChunks[pending] = chunk;
        buckets[pending++] = Bucket.after(buckets[i], tag);
      }
    }
    return pending;
  }

  private void noteItem(Pages pages, int address) {
    ByteBuffer chunk = pages.chunk(address);
    if (offsetInChunk(address) < chunk.limit() - MOST_ITEM_BYTES) {
      itemChunks[itemCount] = chunk;
      itemOffsets[itemCount++] = offsetInChunk(address);
    }
  }

  /** Goes by a shard's average size, since waiting for each item's own would end the overlap. */
  private void touchItems(Items sample) {
    long average = sample.bytes() / Math.max(1, sample.count());
    int last = (int) Math.max(0, Math.min(MOST_ITEM_BYTES, average - 1));
    int second = Math.min(last, LINE_BYTES);
    int third = Math.min(last, 2 * LINE_BYTES);
    int sum = 0;
    for (int i = 0; i < itemCount; i++) {
      ByteBuffer chunk = itemChunks[i];
      int at = itemOffsets[i];
      sum += chunk.get(at) + chunk.get(at + second) + chunk.get(at + third) + chunk.get(at + last);
    }
    touched += sum;
  }

  private Shard shardOf(long hash) {
    return shards[KeyHash.shard(hash, shards.length)];
  }
}
