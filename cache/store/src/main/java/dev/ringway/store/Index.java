package dev.ringway.store;

import static dev.ringway.store.Pages.offsetInChunk;

import java.nio.ByteBuffer;

/**
 * Finds an item's address from its key.
 *
 * <p>A key's hash picks one page of the table, and the key never leaves that page. So the table can
 * have any number of pages, and can change size a page at a time: old pages before the frontier are
 * already freed, and their keys are in the new table. A lookup tries only one of the two.
 */
final class Index {
  static final int SLOTS_PER_PAGE = Bucket.SLOTS * Bucket.PER_PAGE;

  /** Page 0 reads as zeros until the shard takes its first memory, and is then the first page. */
  private static final int[] FIRST_TABLE = {0};

  private final Pages pages;
  private int[] table = FIRST_TABLE;
  private int[] newTable = FIRST_TABLE;
  private int frontier;
  private int newPagesTaken;

  Index(Pages pages) {
    this.pages = pages;
  }

  /** Starts an empty table, in a pool that must have no page in use. */
  void start() {
    table = FIRST_TABLE;
    newTable = FIRST_TABLE;
    frontier = 0;
    newPagesTaken = 0;
    pages.allocateZeroed();
  }

  /** The address of the key's first bucket. Without the lock it is some bucket-aligned address. */
  int home(long hash) {
    int[] directory = table;
    int position = KeyHash.page(hash, directory.length);
    if (position < frontier) {
      directory = newTable;
      position = KeyHash.page(hash, directory.length);
    }
    return Pages.startOf(directory[position]) + KeyHash.bucket(hash) * Pages.LINE_BYTES;
  }

  /** The first rank after this one whose keys may be in another page. */
  long endOfPage(long rank) {
    long hash = KeyHash.withRank(rank);
    int position = KeyHash.page(hash, table.length);
    if (position >= frontier) {
      return KeyHash.firstRank(position + 1, table.length);
    }
    // The last new page does not hold its keys beyond the frontier yet.
    return Math.min(
        KeyHash.firstRank(KeyHash.page(hash, newTable.length) + 1, newTable.length),
        KeyHash.firstRank(frontier, table.length));
  }

  /** Leaves the view on the key's item, if there is one. */
  boolean find(Key key, Item view) {
    int tag = KeyHash.tag(key.hash);
    int home = home(key.hash);
    ByteBuffer chunk = pages.chunk(home);
    int bucket = home;
    do {
      int at = offsetInChunk(bucket);
      for (long slots = Bucket.matches(chunk, at, tag); slots != 0; slots &= slots - 1) {
        view.load(Bucket.address(chunk, at, Bucket.firstSlot(slots)));
        if (view.hasKey(key)) {
          return true;
        }
      }
      if (!Bucket.hasOverflowed(chunk, at, tag)) {
        return false;
      }
      bucket = Bucket.after(bucket, tag);
    } while (bucket != home);
    return false;
  }

  /** Leaves the view on the key's item if one of the {@link Hints} leads there. */
  boolean findHinted(Key key, long hint, Item view) {
    int entry = Hints.entryAddress(hint);
    int address = Hints.itemAddress(hint);
    if (address <= 0
        || Pages.pageOf(entry) != Pages.pageOf(home(key.hash))
        || pages.chunk(entry).getInt(offsetInChunk(entry)) != address) {
      return false;
    }
    view.load(address);
    return view.hasKey(key);
  }

  /** Adds an entry, unless the key's whole page is full. */
  boolean add(long hash, int address) {
    int tag = KeyHash.tag(hash);
    int home = home(hash);
    ByteBuffer chunk = pages.chunk(home);
    int bucket = home;
    do {
      long empty = Bucket.matches(chunk, offsetInChunk(bucket), Bucket.EMPTY);
      if (empty != 0) {
        Bucket.set(chunk, offsetInChunk(bucket), Bucket.firstSlot(empty), tag, address);
        countOverflows(home, bucket, tag, 1);
        return true;
      }
      bucket = Bucket.after(bucket, tag);
    } while (bucket != home);
    return false;
  }

  /** Points an entry at its item's new address, or removes it for {@link Pages#NONE}. */
  void update(long hash, int address, int newAddress) {
    int tag = KeyHash.tag(hash);
    int home = home(hash);
    ByteBuffer chunk = pages.chunk(home);
    int bucket = home;
    do {
      int at = offsetInChunk(bucket);
      for (long slots = Bucket.matches(chunk, at, tag); slots != 0; slots &= slots - 1) {
        int slot = Bucket.firstSlot(slots);
        if (Bucket.address(chunk, at, slot) == address) {
          boolean removing = newAddress == Pages.NONE;
          Bucket.set(chunk, at, slot, removing ? Bucket.EMPTY : tag, newAddress);
          if (removing) {
            countOverflows(home, bucket, tag, -1);
          }
          return;
        }
      }
      bucket = Bucket.after(bucket, tag);
    } while (bucket != home);
    throw new IllegalStateException("an item is missing from the index; was its hash right?");
  }

  /** The address of an item in the first bucket of this key, which must be full. */
  int neighbourOf(long hash) {
    int home = home(hash);
    return Bucket.address(pages.chunk(home), offsetInChunk(home), 0);
  }

  int pagesInUse() {
    return table.length - frontier + newPagesTaken;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isResizing() {
    return newTable != table;
  }

  void beginResize(int pageCount) {
    newTable = new int[pageCount];
  }

  /**
   * Moves the frontier past one old page. The caller must add that page's entries again.
   *
   * @return the old page, which the caller releases
   */
  int detachOldPage() {
    int old = table[frontier];
    long newPagesCovered = ((frontier + 1L) * newTable.length + table.length - 1) / table.length;
    while (newPagesTaken < newPagesCovered) {
      newTable[newPagesTaken++] = pages.allocateZeroed();
    }
    if (++frontier == table.length) {
      table = newTable;
      frontier = 0;
      newPagesTaken = 0;
    }
    return old;
  }

  private void countOverflows(int home, int end, int tag, int change) {
    for (int bucket = home; bucket != end; bucket = Bucket.after(bucket, tag)) {
      Bucket.countOverflow(pages.chunk(bucket), offsetInChunk(bucket), tag, change);
    }
  }
}
