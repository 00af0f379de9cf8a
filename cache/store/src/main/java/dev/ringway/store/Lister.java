package dev.ringway.store;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * Lists a shard's items in the order of their {@link KeyHash#rank ranks}, a range at a time.
 *
 * <p>A key's rank never changes, and all keys of a range are read under the shard's lock. So ranges
 * that join up meet each lasting key exactly once, however items and index pages move in between.
 */
final class Lister {
  private final Items items;
  private final Item item;

  @SuppressWarnings("UnusedVariable") // Keeps the loads that prefetch from being optimised away.
  private int touched;

  Lister(Items items) {
    this.items = items;
    item = items.newView();
  }

  /** Adds the live items of a range within one index page, and returns the rank after it. */
  long list(int database, long from, int wanted, long now, List<Listing.Entry> entries) {
    int held = items.count(database);
    if (held == 0) {
      return KeyHash.RANKS;
    }
    long width = Math.max(1, wanted * KeyHash.RANKS / held);
    long pageEnd = items.index.endOfPage(from);
    // Each range reads the whole page, so a short rest is not left for another.
    long to = from + 2 * width > pageEnd ? pageEnd : from + width;
    int[] addresses = new int[Index.SLOTS_PER_PAGE];
    int count = gather(from, addresses);
    for (int i = 0; i < count; i++) {
      item.load(addresses[i]);
      if (item.database() != database) {
        continue;
      }
      long rank = KeyHash.rank(items.hashOf(item));
      if (rank >= from && rank < to && !item.isExpiredAt(now)) {
        entries.add(entry());
      }
    }
    return to;
  }

  /** Removes a database's items. A removal moves no other item, so the addresses stay good. */
  void removeAll(int database) {
    int[] addresses = new int[Index.SLOTS_PER_PAGE];
    for (long from = 0;
        from < KeyHash.RANKS && items.count(database) > 0;
        from = items.index.endOfPage(from)) {
      int count = gather(from, addresses);
      for (int i = 0; i < count; i++) {
        item.load(addresses[i]);
        if (item.database() == database) {
          items.remove(item, items.hashOf(item));
        }
      }
    }
  }

  /**
   * Collects the addresses in a rank's index page, and touches them so that their misses overlap.
   */
  private int gather(long rank, int[] addresses) {
    int page = Pages.pageOf(items.index.home(KeyHash.withRank(rank)));
    ByteBuffer chunk = items.pages.chunk(Pages.startOf(page));
    int start = Pages.offsetInChunk(Pages.startOf(page));
    int count = 0;
    for (int at = start; at < start + Pages.PAGE_BYTES; at += Pages.LINE_BYTES) {
      count = Bucket.copyAddresses(chunk, at, addresses, count);
    }
    touched = items.pages.touchRecords(addresses, count);
    return count;
  }

  private Listing.Entry entry() {
    byte[] key = new byte[item.keyLength()];
    item.copyKey(key);
    return new Listing.Entry(
        key,
        Kind.type(item.kind()),
        item.expiresAt(),
        item.version(),
        item.totalBytes(),
        item.uses() > 0);
  }
}
