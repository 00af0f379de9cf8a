package dev.ringway.store;

import com.dynatrace.hash4j.hashing.Hasher64;
import java.util.function.LongSupplier;

/** A store's operations on a fixed share of its keys and memory. The caller holds {@link #lock}. */
final class Shard {
  final ShardLock lock = new ShardLock();
  final Watches watches = new Watches();
  final Items items;
  final Pages pages;
  final Index index;
  final Sweeper sweeper;
  final Lister lister;
  final LastUses lastUses;
  final PinnedShare pinned;

  private final LongSupplier clock;
  private final long itemLimit;
  private final Policy<Log> policy;
  private final int mostUses;
  private final Reclaimer reclaimer;
  private final IndexResizer resizer;
  private final byte[] restOfValue = new byte[Pages.PAGE_BYTES];
  private long lastVersion;

  Shard(
      StoreSettings settings,
      long itemLimit,
      byte[] pinnedPrefix,
      Hasher64 hasher,
      LongSupplier clock) {
    long limitBytes = settings.memoryBytes() / settings.shards();
    this.itemLimit = itemLimit;
    this.clock = clock;
    items = new Items(limitBytes, hasher);
    pages = items.pages;
    index = items.index;
    pinned = new PinnedShare(items.pinned, pinnedPrefix, limitBytes, settings.maxValueBytes());
    policy = Policy.of(settings.eviction(), items);
    mostUses = policy.mostUses();
    sweeper = new Sweeper(items);
    lister = new Lister(items);
    lastUses = new LastUses(clock);
    reclaimer = new Reclaimer(items, policy, sweeper, clock);
    resizer = new IndexResizer(items, reclaimer);
  }

  /** Leaves the view on the key's item, if it has a live one. */
  boolean find(Key key, long hint, Item item) {
    if (!index.findHinted(key, hint, item) && !index.find(key, item)) {
      return false;
    }
    if (item.isExpiredAt(clock.getAsLong())) {
      items.expire(item, key.hash);
      return false;
    }
    return true;
  }

  void markUsed(Key key, Item item) {
    item.markRead(mostUses);
    lastUses.note(key.hash);
  }

  /** Adds an item with no value yet for a key that has none, and leaves the view on it. */
  void insert(Key key, Item item, int valueLength, int flags, long expiresAt, int standing) {
    if (pages.touched() == 0) {
      index.start();
    }
    boolean isPinned = pinned.covers(key.bytes, key.offset, key.length);
    if (isPinned) {
      pinned.requireRoom(1, key.length + valueLength);
    }
    long header = header(key, valueLength, flags, expiresAt, nextVersion());
    item.plan(header | Standing.headerBits(standing, mostUses), key.length, valueLength);
    append(
        key,
        item,
        isPinned
            ? items.pinned
            : Standing.isEstablished(standing) ? items.main : policy.admit(key.hash),
        Pages.NONE,
        flags,
        expiresAt);
  }

  /** Readies the item in view for a new value. A write counts as a use. */
  void replace(Key key, Item item, int valueLength, int flags, long expiresAt) {
    int uses = Math.min(mostUses, item.uses() + 1);
    long header = header(key, valueLength, flags, expiresAt, nextVersion()) | uses;
    if (item.hasShape(header, valueLength)) {
      rewrite(key, item, header, flags, expiresAt);
      return;
    }
    Log log = logOf(item);
    if (log == items.pinned) {
      pinned.requireRoomToGrow(valueLength - item.valueLength());
    }
    items.remove(item, key.hash);
    item.plan(header, key.length, valueLength);
    append(key, item, log, Pages.NONE, flags, expiresAt);
  }

  /** Changes what an item has besides its value and flags. */
  void amend(Key key, Item item, long expiresAt, int marks, long version) {
    reshape(key, item, expiresAt, marks == 0 ? 0 : Header.WIDE, version);
    item.writeMarks(marks);
    items.changes.changed(key);
  }

  private void reshape(Key key, Item item, long expiresAt, long extraField, long version) {
    int flags = item.flags();
    key.kind = Kind.withVersion(item.kind(), version);
    long header = header(key, item.valueLength(), flags, expiresAt, version) | item.uses();
    header |= extraField | (item.wasRead() ? Header.READ : 0);
    if (item.hasShape(header, item.valueLength())) {
      rewrite(key, item, header, flags, expiresAt);
      return;
    }
    Log log = logOf(item);
    int body = item.body();
    item.copyRest(restOfValue, 0);
    items.removeKeepingBody(item, key.hash);
    item.plan(header, key.length, item.valueLength());
    append(key, item, log, body, flags, expiresAt);
    item.writeRest(restOfValue, 0);
  }

  void reserve(long count, double itemBytes) {
    if (pages.touched() == 0) {
      index.start();
    }
    resizer.reserve(count, itemBytes);
  }

  void clear() {
    if (pages.touched() > 0) {
      items.clear();
    }
  }

  void clear(int database) {
    if (items.count(database) == items.count()) {
      clear();
    } else {
      lister.removeAll(database);
    }
  }

  long usedBytes() {
    return pages.touched() == 0 ? 0 : items.bytes() + (long) index.pagesInUse() * Pages.PAGE_BYTES;
  }

  private void rewrite(Key key, Item item, long header, int flags, long expiresAt) {
    items.tally(item, -1);
    item.plan(header, item.keyLength(), item.valueLength());
    item.writeFields(flags, expiresAt);
    item.writeKind(key.kind);
    items.tally(item, 1);
    items.scheduleExpiry(item.address(), expiresAt);
  }

  /** Writes the prefix of a planned record. It gets a new body unless it is given one. */
  private void append(Key key, Item item, Log log, int body, int flags, long expiresAt) {
    int newBodyPages = body == Pages.NONE ? item.bodyPages() : 0;
    if (items.count() >= itemLimit) {
      reclaimer.shrinkTo(itemLimit - 1);
    }
    resizer.beforePut(item.recordBytes() + newBodyPages * Pages.PAGE_BYTES);
    reclaimer.makeRoom(newBodyPages + Log.PAGES_PER_APPEND);
    if (newBodyPages > 0) {
      body = pages.allocateChain(newBodyPages);
    }
    item.placeAt(log.append(item));
    item.writeFields(flags, expiresAt);
    item.writeKind(key.kind);
    item.writeKeyAndBodyLink(key.bytes, key.offset, body);
    items.scheduleExpiry(item.address(), expiresAt);
    items.tally(item, 1);
    items.enter(key.hash, item.address());
  }

  private long header(Key key, int valueLength, int flags, long expiresAt, long version) {
    if (expiresAt != Store.NEVER && !items.window.holds(expiresAt)) {
      items.window.advanceTo(Math.min(clock.getAsLong(), items.schedule.earliest()));
    }
    return Header.of(key.length, valueLength, items.window.headerBits(expiresAt), flags, version)
        | (key.kind == 0 ? 0 : Header.KIND);
  }

  private Log logOf(Item item) {
    return items.logOf(items.segments.of(item.address()));
  }

  private long nextVersion() {
    lastVersion = lastVersion == Header.LAST_VERSION ? 1 : lastVersion + 1;
    return lastVersion;
  }
}
