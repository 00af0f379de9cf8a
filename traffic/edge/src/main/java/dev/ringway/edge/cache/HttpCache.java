package dev.ringway.edge.cache;

import dev.ringway.edge.http.Handler;
import dev.ringway.store.Eviction;
import dev.ringway.store.Store;
import dev.ringway.store.StoreSettings;
import dev.ringway.store.StoreStats;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;

/** The responses that an edge has stored, for all its routes and threads. It outlives a reload. */
public final class HttpCache {
  /** The heap that all bodies on their way into the store may take. */
  static final int MAX_BUFFERED_BYTES = 32 << 20;

  private static final int SLICES_PER_SWEEP = 64;

  final CacheLimits limits;
  final Shelf shelf;
  final Purges purges;
  final Entries entries;
  final UnansweredChanges unanswered;
  final Unshared unshared = new Unshared();
  final Map<Meeting.Subject, Meeting> meetings = new ConcurrentHashMap<>();
  final Semaphore buffers = new Semaphore(MAX_BUFFERED_BYTES);
  final Tally tally = new Tally();

  private final LongSupplier clock;

  /**
   * Makes an empty cache, which takes memory only as it fills.
   *
   * @param threads how many loops will use it
   * @param clockMillis gives epoch milliseconds
   */
  public HttpCache(CacheLimits limits, int threads, LongSupplier clockMillis) {
    this.limits = limits;
    clock = clockMillis;
    StoreSettings settings =
        new StoreSettings(
            limits.memoryBytes(), Entry.MAX_VALUE_BYTES, Eviction.SCAN_RESISTANT, threads);
    shelf = new Shelf(new Store(settings, clockMillis));
    purges = new Purges(shelf);
    entries = new Entries(shelf, purges);
    unanswered = new UnansweredChanges(purges);
  }

  /** A handler that answers from this cache what it can, and asks the origin for the rest. */
  public Handler over(Handler origin, CachePolicy policy) {
    return new CacheLayer(this, origin, policy, Key.Realm.INBOUND);
  }

  /**
   * The same for a forward proxy, which never shares a response with the routes. It guesses no
   * lifetimes, since it cannot know how others' servers tell users apart.
   */
  public Handler overOutbound(Handler origin, CachePolicy policy) {
    return new CacheLayer(this, origin, policy.withMaxHeuristic(Duration.ZERO), Key.Realm.OUTBOUND);
  }

  /**
   * No request that comes after this returns gets a matching response whose fetch began before it
   * was called. It is for this edge alone; {@link PurgeRelay} reaches the other layers.
   */
  public void purge(Purge purge) {
    purges.apply(purge);
  }

  /** Removes responses that have become useless or doubtful. Call it about once a second. */
  public void sweep() {
    unanswered.removeDueUrls(now());
    int slices = 1;
    while (shelf.store.removeExpired() && slices < SLICES_PER_SWEEP) {
      slices++;
    }
  }

  /** Counters and sizes, by name. */
  public Map<String, Long> stats() {
    Map<String, Long> figures = new LinkedHashMap<>();
    tally.addTo(figures);
    StoreStats store = shelf.store.stats();
    figures.put("items", store.items());
    figures.put("used_bytes", store.usedBytes());
    figures.put("limit_bytes", limits.memoryBytes());
    figures.put("evictions", store.evictions());
    figures.put("buffered_bytes", (long) MAX_BUFFERED_BYTES - buffers.availablePermits());
    figures.put("shared_fetches", (long) meetings.size());
    figures.put("purge_records", (long) purges.recordCount());
    return figures;
  }

  long now() {
    return clock.getAsLong();
  }
}
