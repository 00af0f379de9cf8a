package dev.ringway.store;

import com.dynatrace.hash4j.hashing.Hasher64;
import java.util.Arrays;

/** A shard's items. Each change here keeps the index, the logs and the expiry schedule in step. */
final class Items implements Queues<Log> {
  final Pages pages;
  final Index index;
  final Segments segments;
  final Log probation;
  final Log main;

  /** No policy takes its victims from here. */
  final Log pinned;

  final ExpirySchedule schedule;
  final ExpiryWindow window = new ExpiryWindow();
  final Changes changes = new Changes();

  private final KeyHasher hasher;
  private final Item neighbour;
  private final byte[] moving = new byte[Item.MOST_RECORD_BYTES];

  /** By database, but for database 0, which has the rest of the items and so pays nothing. */
  private final int[] countIn = new int[Databases.COUNT];

  private final int[] expiringIn = new int[Databases.COUNT];
  private int expiring;
  private long moves;
  private long evictions;
  private long expirations;

  Items(long limitBytes, Hasher64 hasher) {
    this.hasher = new KeyHasher(hasher);
    pages = new Pages(limitBytes);
    index = new Index(pages);
    segments = new Segments(pages);
    probation = new Log(0, segments);
    main = new Log(1, segments);
    pinned = new Log(2, segments);
    schedule = new ExpirySchedule(pages);
    neighbour = newView();
  }

  Item newView() {
    return new Item(pages, window);
  }

  long hashOf(Item item) {
    return hasher.hashOf(item);
  }

  @Override
  public Log probation() {
    return probation;
  }

  @Override
  public Log main() {
    return main;
  }

  @Override
  public void addGhost(long hash) {
    int home = index.home(hash);
    Bucket.addGhost(pages.chunk(home), Pages.offsetInChunk(home), KeyHash.ghost(hash));
  }

  @Override
  public boolean takeGhost(long hash) {
    int home = index.home(hash);
    return Bucket.takeGhost(pages.chunk(home), Pages.offsetInChunk(home), KeyHash.ghost(hash));
  }

  @Override
  public int count() {
    return evictableCount() + pinned.count();
  }

  int evictableCount() {
    return probation.count() + main.count();
  }

  long bytes() {
    return evictableBytes() + pinned.bytes();
  }

  @Override
  public long probationBytes() {
    return probation.bytes();
  }

  @Override
  public long evictableBytes() {
    return probation.bytes() + main.bytes();
  }

  /** How many items have an expiry. */
  int expiring() {
    return expiring;
  }

  int count(int database) {
    return database == 0 ? count() - sum(countIn) : countIn[database];
  }

  int expiring(int database) {
    return database == 0 ? expiring - sum(expiringIn) : expiringIn[database];
  }

  /** Takes note that the item in view has come (1) or is going (-1). */
  void tally(Item item, int change) {
    int expiringChange = item.hasExpiry() ? change : 0;
    expiring += expiringChange;
    int database = item.database();
    if (database != 0) {
      countIn[database] += change;
      expiringIn[database] += expiringChange;
    }
  }

  long moves() {
    return moves;
  }

  long evictions() {
    return evictions;
  }

  long expirations() {
    return expirations;
  }

  Log logOf(int segment) {
    int id = segments.log(segment);
    return id == 0 ? probation : id == 1 ? main : pinned;
  }

  /** Adds a record to the index. If its index page is full, against all odds, another item goes. */
  void enter(long hash, int address) {
    while (!index.add(hash, address)) {
      neighbour.load(index.neighbourOf(hash));
      evict(neighbour, hashOf(neighbour));
    }
  }

  void scheduleExpiry(int address, long expiresAt) {
    if (expiresAt != Store.NEVER) {
      schedule.add(segments.of(address), expiresAt);
    }
  }

  // Each of the following returns false if it left the item's segment empty, and so freed it.

  boolean evict(Item item, long hash) {
    evictions++;
    changes.leaving(item);
    return remove(item, hash);
  }

  boolean expire(Item item, long hash) {
    expirations++;
    changes.leaving(item);
    return remove(item, hash);
  }

  boolean remove(Item item, long hash) {
    pages.releaseChain(item.body());
    return removeKeepingBody(item, hash);
  }

  boolean removeKeepingBody(Item item, long hash) {
    tally(item, -1);
    index.update(hash, item.address(), Pages.NONE);
    return dropRecord(item);
  }

  /** Copies the record to room set aside for it. The view stays on the old, dead record. */
  boolean move(Item item, long hash, int address) {
    moves++;
    pages.read(item.address(), moving, 0, item.recordBytes());
    pages.write(address, moving, 0, item.recordBytes());
    index.update(hash, item.address(), address);
    scheduleExpiry(address, item.expiresAt());
    return dropRecord(item);
  }

  /** Starts afresh, in time that does not depend on the number of items. */
  void clear() {
    pages.clear();
    segments.clear();
    probation.clear();
    main.clear();
    pinned.clear();
    schedule.clear();
    expiring = 0;
    Arrays.fill(countIn, 0);
    Arrays.fill(expiringIn, 0);
    index.start();
  }

  private static int sum(int[] counts) {
    int sum = 0;
    for (int count : counts) {
      sum += count;
    }
    return sum;
  }

  private boolean dropRecord(Item item) {
    int segment = segments.of(item.address());
    return logOf(segment).drop(item, segment);
  }
}
