package dev.ringway.store;

import static dev.ringway.store.Pages.LINE_BYTES;

import java.nio.ByteBuffer;

/**
 * Loads what a run of lookups will need, in loops so tight that the cache misses overlap.
 *
 * <p>It takes no lock, so what it reads may be stale or torn. It uses that only to choose what else
 * to read, and checks each such address against its buffer.
 */
final class Prefetcher {
  private static final int BATCH = 64;
  private static final int MOST_PROBES = 3;

  /** Further into an item, the processor's own prefetching keeps up. */
  private static final int MOST_ITEM_BYTES = 4 * LINE_BYTES;

  private final Shard[] shards;
  private final long[] probeHashes = new long[BATCH];
  private final int[] buckets = new int[BATCH];
  private final int[] itemShards = new int[BATCH];
  private final int[] itemAddresses = new int[BATCH];
  private int itemCount;

  @SuppressWarnings("UnusedVariable") // Keeps the loads from being optimised away.
  private int touched;

  Prefetcher(Shard[] shards) {
    this.shards = shards;
  }

  void prefetch(long[] hashes, int from, int to) {
    for (int start = from; start < to; start += BATCH) {
      int pending = Math.min(BATCH, to - start);
      for (int i = 0; i < pending; i++) {
        long hash = hashes[start + i];
        probeHashes[i] = hash;
        buckets[i] = shardOf(hash).index.home(hash);
      }
      itemCount = 0;
      for (int probe = 0; probe < MOST_PROBES && pending > 0; probe++) {
        touchBuckets(pending);
        pending = readBuckets(pending);
      }
      touchItems();
    }
  }

  private void touchBuckets(int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += shardOf(probeHashes[i]).pages.touch(buckets[i]);
    }
    touched += sum;
  }

  /** Notes each key's likely item, and returns how many keys must try another bucket. */
  private int readBuckets(int count) {
    int pending = 0;
    for (int i = 0; i < count; i++) {
      long hash = probeHashes[i];
      int shard = KeyHash.shard(hash, shards.length);
      int tag = KeyHash.tag(hash);
      ByteBuffer chunk = shards[shard].pages.chunk(buckets[i]);
      int at = Pages.offsetInChunk(buckets[i]);
      if (at >= chunk.limit()) {
        continue;
      }
      long slots = Bucket.matches(chunk, at, tag);
      if (slots != 0) {
        itemShards[itemCount] = shard;
        itemAddresses[itemCount++] = Bucket.address(chunk, at, Bucket.firstSlot(slots));
      } else if (Bucket.hasOverflowed(chunk, at, tag)) {
        probeHashes[pending] = hash;
        buckets[pending++] = Bucket.after(buckets[i], tag);
      }
    }
    return pending;
  }

  /** Goes by the average size, since waiting for each item's own would end the overlap. */
  private void touchItems() {
    if (itemCount == 0) {
      return;
    }
    Items sample = shards[itemShards[0]].items;
    int last = (int) Math.min(MOST_ITEM_BYTES, sample.bytes() / Math.max(1, sample.count())) - 1;
    for (int offset = 0; offset < last; offset += LINE_BYTES) {
      touchItemsAt(offset);
    }
    touchItemsAt(last);
  }

  private void touchItemsAt(int offset) {
    int sum = 0;
    for (int i = 0; i < itemCount; i++) {
      sum += shards[itemShards[i]].pages.touch(itemAddresses[i] + offset);
    }
    touched += sum;
  }

  private Shard shardOf(long hash) {
    return shards[KeyHash.shard(hash, shards.length)];
  }
}
