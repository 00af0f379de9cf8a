package dev.ringway.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What a key's server held at one moment. Its writes are made only if the key has not changed
 * since, and yield whether they were.
 */
public final class Glance<K, V> {
  private final CacheParts<K, V> parts;
  private final Read<K> read;
  private final @Nullable Cached<V> hit;
  private final @Nullable Cached<V> kept;
  private final long lease;

  Glance(CacheParts<K, V> parts, Read<K> read) {
    this.parts = parts;
    this.read = read;
    long now = System.currentTimeMillis();
    Entry entry = read.current();
    hit = parts.values().hitIn(read, now);
    kept =
        hit == null && entry != null && parts.values().isWorthKeeping(entry, now)
            ? parts.values().decode(entry)
            : hit;
    lease = entry != null && entry.isLeasedAt(now) ? entry.lease() : 0;
  }

  /** Returns null on a miss. */
  public @Nullable Cached<V> hit() {
    return hit;
  }

  /** Returns the hit, or else an expired value that may stand in for a failed load. */
  public @Nullable Cached<V> kept() {
    return kept;
  }

  /** Whether a load held the key's lease, which a write would destroy. */
  public boolean isLeased() {
    return lease != 0;
  }

  /** The future completes when that load has ended, however it did, or after the load timeout. */
  public CompletableFuture<?> endOfLoad() {
    return lease == 0
        ? completedFuture(null)
        : parts
            .workers()
            .handOver(
                LeaseWatch.follow(parts, read.userKey, lease)
                    .outcome
                    .handle((value, failure) -> null));
  }

  /** Where nothing was {@link #kept}, an invalidation since then does not keep the value out. */
  public CompletableFuture<Boolean> replace(@Nullable V value) {
    return Futures.attempt(() -> swapIn(parts.values().entryOf(value)));
  }

  public CompletableFuture<Boolean> remove() {
    return swapIn(Entry.EMPTY);
  }

  private CompletableFuture<Boolean> swapIn(Entry entry) {
    Entry current = read.current();
    // With the old stamp it dies if the whole cache was invalidated meanwhile.
    Entry next = current == null ? entry : entry.stampedLike(current);
    return parts
        .workers()
        .handOver(parts.submit(parts.swap(read.key, read.seen(), next)))
        .whenComplete((isStored, failure) -> parts.near().changed(read.key));
  }
}
