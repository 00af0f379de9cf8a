package dev.ringway.store;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A shard's memory: a pool of equal pages, taken from the system a chunk at a time. The first
 * chunks are short, so that a few keys claim little, and the page numbers that they lack are
 * skipped.
 *
 * <p>An address is a page's number and an offset in it. Pages link up into chains, and a run of
 * bytes that passes the end of a page goes on in the next of its chain. Each page also has a row of
 * bookkeeping, which lies apart from the pages so that a walk over many rows is cheap.
 */
final class Pages {
  static final int NONE = -1;
  static final int PAGE_BYTES = 16 * 1024;
  static final int LINE_BYTES = 64;

  /** Every chunk but a shard's last has a multiple of this many pages. */
  static final int FIRST_CHUNK_PAGES = 128;

  private static final int PAGE_SHIFT = Integer.numberOfTrailingZeros(PAGE_BYTES);
  private static final int CHUNK_SHIFT = 25;
  private static final int CHUNK_PAGES = 1 << (CHUNK_SHIFT - PAGE_SHIFT);
  private static final int SHORT_CHUNKS =
      Integer.numberOfTrailingZeros(CHUNK_PAGES / FIRST_CHUNK_PAGES);

  /** Addresses are non-negative ints. */
  private static final int MOST_CHUNKS = 1 << (Integer.SIZE - 1 - CHUNK_SHIFT);

  static final long MOST_BYTES = (long) (MOST_CHUNKS - SHORT_CHUNKS) << CHUNK_SHIFT;

  private static final int ROW_BYTES = 48;
  private static final int NEXT = 0;

  /** Stands in for a chunk not yet taken, so that readers need no null check. Never written. */
  private static final ByteBuffer ZEROS = Chunks.allocateAligned(PAGE_BYTES);

  private final ByteBuffer[] chunks = new ByteBuffer[MOST_CHUNKS];
  private final ByteBuffer[] rows = new ByteBuffer[MOST_CHUNKS];
  private final Chunks supply = new Chunks();
  private final int capacity;
  private int chunksTaken;
  private int touched;
  private int everUsed;
  private int inUse;
  private int firstFree = NONE;

  Pages(long limitBytes) {
    long alignmentBytes = 2L * LINE_BYTES * MOST_CHUNKS;
    capacity = (int) ((limitBytes - alignmentBytes) / (PAGE_BYTES + ROW_BYTES));
    Arrays.fill(chunks, ZEROS);
  }

  static int pageOf(int address) {
    return address >>> PAGE_SHIFT;
  }

  static int startOf(int page) {
    return page << PAGE_SHIFT;
  }

  static int offsetInPage(int address) {
    return address & (PAGE_BYTES - 1);
  }

  /** Where the address is in its {@link #chunk}. */
  static int offsetInChunk(int address) {
    return address & ((1 << CHUNK_SHIFT) - 1);
  }

  ByteBuffer chunk(int address) {
    return chunks[(address >>> CHUNK_SHIFT) & (MOST_CHUNKS - 1)];
  }

  /** Loads the cache lines that hold the headers and short keys of these records. */
  int touchRecords(int[] addresses, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += touch(addresses[i]) + touch(addresses[i] + LINE_BYTES / 2);
    }
    return sum;
  }

  /** Loads the address's cache line. Safe for any address, and without the lock. */
  int touch(int address) {
    ByteBuffer chunk = chunk(address);
    int at = offsetInChunk(address);
    return at < chunk.limit() ? chunk.get(at) : 0;
  }

  int capacity() {
    return capacity;
  }

  /** Every page's number is below this. */
  int numbers() {
    return capacity + SHORT_CHUNKS * CHUNK_PAGES;
  }

  /** The off-heap memory taken so far. */
  long allocatedBytes() {
    long bytes = 0;
    for (int i = 0; i < chunksTaken; i++) {
      bytes += chunks[i].capacity() + rows[i].capacity() + 2 * LINE_BYTES;
    }
    return bytes;
  }

  int free() {
    return capacity - inUse;
  }

  /** No page from this one up has been handed out since the last {@link #clear}. */
  int touched() {
    return touched;
  }

  /** Hands out a page of unknown content, as a chain of one. The first after a clear is page 0. */
  int allocate() {
    int page = firstFree;
    if (page == NONE) {
      page = touchAnother();
    } else {
      firstFree = next(page);
    }
    inUse++;
    link(page, NONE);
    return page;
  }

  int allocateZeroed() {
    int page = allocate();
    chunk(startOf(page)).put(offsetInChunk(startOf(page)), ZEROS, 0, PAGE_BYTES);
    return page;
  }

  /** Hands out a chain of pages and returns the first, or {@link #NONE} for a count of 0. */
  int allocateChain(int count) {
    int first = NONE;
    for (int i = 0; i < count; i++) {
      int page = allocate();
      link(page, first);
      first = page;
    }
    return first;
  }

  void release(int page) {
    link(page, firstFree);
    firstFree = page;
    inUse--;
  }

  void releaseChain(int first) {
    for (int page = first, next; page != NONE; page = next) {
      next = next(page);
      release(page);
    }
  }

  /** Frees every page. The chunks are kept. */
  void clear() {
    touched = 0;
    everUsed = 0;
    inUse = 0;
    firstFree = NONE;
  }

  int next(int page) {
    return getInt(page, NEXT);
  }

  void link(int page, int next) {
    putInt(page, NEXT, next);
  }

  /** The address so many bytes further along the chain, which must reach that far. */
  int advance(int address, int bytes) {
    int page = pageOf(address);
    int offset = offsetInPage(address) + bytes;
    for (; offset >= PAGE_BYTES; offset -= PAGE_BYTES) {
      page = next(page);
    }
    return startOf(page) + offset;
  }

  void read(int address, byte[] target, int offset, int length) {
    while (length > 0) {
      int part = Math.min(length, PAGE_BYTES - offsetInPage(address));
      chunk(address).get(offsetInChunk(address), target, offset, part);
      offset += part;
      length -= part;
      address = length > 0 ? advance(address, part) : NONE;
    }
  }

  void read(int address, ByteBuffer target, int length) {
    while (length > 0) {
      int part = Math.min(length, PAGE_BYTES - offsetInPage(address));
      int at = target.position();
      target.put(at, chunk(address), offsetInChunk(address), part).position(at + part);
      length -= part;
      address = length > 0 ? advance(address, part) : NONE;
    }
  }

  void write(int address, byte[] source, int offset, int length) {
    while (length > 0) {
      int part = Math.min(length, PAGE_BYTES - offsetInPage(address));
      chunk(address).put(offsetInChunk(address), source, offset, part);
      offset += part;
      length -= part;
      address = length > 0 ? advance(address, part) : NONE;
    }
  }

  /** Reads a field of the page's row. Bytes 4 to 47 of a row belong to {@link Segments}. */
  int getInt(int page, int field) {
    return rows[page / CHUNK_PAGES].getInt(rowOf(page) + field);
  }

  void putInt(int page, int field, int value) {
    rows[page / CHUNK_PAGES].putInt(rowOf(page) + field, value);
  }

  long getLong(int page, int field) {
    return rows[page / CHUNK_PAGES].getLong(rowOf(page) + field);
  }

  void putLong(int page, int field, long value) {
    rows[page / CHUNK_PAGES].putLong(rowOf(page) + field, value);
  }

  private static int rowOf(int page) {
    return (page & (CHUNK_PAGES - 1)) * ROW_BYTES;
  }

  private int touchAnother() {
    if (everUsed == capacity) {
      throw new IllegalStateException("a page was taken before room was made for it");
    }
    if (touched % CHUNK_PAGES == pagesIn(touched / CHUNK_PAGES)) {
      touched += CHUNK_PAGES - touched % CHUNK_PAGES;
    }
    int chunk = touched / CHUNK_PAGES;
    int half = pagesIn(chunk) / 2;
    if (chunk == chunksTaken) {
      takeChunk(Math.min(pagesIn(chunk), capacity - everUsed));
    } else if (touched % CHUNK_PAGES == half
        && chunk + 1 == chunksTaken
        && everUsed + half < capacity) {
      supply.order(Math.min(pagesIn(chunk + 1), capacity - everUsed - half) * PAGE_BYTES);
    }
    // A stale row from before a clear must not pass for a segment's.
    putLong(touched, Segments.EARLIEST_EXPIRY, Segments.NO_EXPIRY);
    everUsed++;
    return touched++;
  }

  private static int pagesIn(int chunk) {
    return FIRST_CHUNK_PAGES << Math.min(chunk, SHORT_CHUNKS);
  }

  private void takeChunk(int pages) {
    rows[chunksTaken] = Chunks.allocateAligned(pages * ROW_BYTES);
    ByteBuffer chunk = supply.take(pages * PAGE_BYTES);
    VarHandle.releaseFence(); // A prefetch, which takes no lock, must not see it half built.
    chunks[chunksTaken++] = chunk;
  }
}
