package dev.ringway.store;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;

/**
 * What a node does with a store of two shards, on two keys in each. A value has its number at both
 * ends, and a length that depends on it, so that items move and a torn one shows.
 */
@Param(name = "key", gen = IntGen.class, conf = "0:3")
@Param(name = "value", gen = IntGen.class, conf = "1:3")
public abstract class StoreOperations {
  static final int ABSENT = -1;
  private static final int LONGEST = 128;
  private static final StoreSettings TWO_SHARDS =
      new StoreSettings(64 << 20, LONGEST, Eviction.SCAN_RESISTANT, 2);

  private final Store store;
  private final byte[][] keys = new byte[4][];
  private final long[] firstVersions = new long[2];
  private int names;

  /** Each shard has room for one item, so most writes evict. */
  public static final class Evicting extends StoreOperations {
    public Evicting() {
      super(2, 0);
    }
  }

  /** The first shard's index grows within the next few writes. */
  public static final class Resizing extends StoreOperations {
    private static final int ITEMS_BEFORE_GROWTH = new Resizing(0).fillUntilGrowth() - 2;

    public Resizing() {
      this(ITEMS_BEFORE_GROWTH);
    }

    private Resizing(int items) {
      super(Long.MAX_VALUE, items);
    }
  }

  StoreOperations(long maxItems, int otherItems) {
    store = new Store(TWO_SHARDS, () -> 1, /* seed= */ 1, maxItems);
    for (int key = 0; key < keys.length; key++) {
      keys[key] = nextKeyIn(key % 2);
    }
    Cursor cursor = store.cursor();
    for (int item = 0; item < otherItems; item++) {
      addOtherItem(cursor);
    }
    for (int key = 0; key < firstVersions.length; key++) {
      write(cursor, seek(cursor, keys[key]), 1);
      firstVersions[key] = cursor.version();
      cursor.release();
    }
  }

  @Operation
  public int get(@Param(name = "key") int key) {
    return change(key, null);
  }

  @Operation
  public int set(@Param(name = "key") int key, @Param(name = "value") int value) {
    return change(key, old -> value);
  }

  @Operation
  public int incr(@Param(name = "key") int key) {
    return change(key, old -> old == ABSENT ? ABSENT : old + 1);
  }

  @Operation
  public int delete(@Param(name = "key") int key) {
    return change(key, old -> ABSENT);
  }

  /** Versions are cut short, so that a guess is often right. */
  @Operation
  public boolean cas(@Param(name = "key") int key, @Param(name = "value") int guess) {
    Cursor cursor = cursorFor(key, key);
    boolean wins =
        seek(cursor, keys[key]) && (cursor.version() - firstVersions[key % 2]) % 3 + 1 == guess;
    if (wins) {
      write(cursor, true, guess + 3);
    }
    cursor.release();
    return wins;
  }

  /** Under the locks of both keys, which may be asked for in either order. */
  @Operation
  public String rename(@Param(name = "key") int from, @Param(name = "key") int to) {
    Cursor cursor = cursorFor(from, to);
    cursor.hold(new long[] {hashOf(keys[from]), hashOf(keys[to])}, 0, 2);
    int moved = change(cursor, from, old -> ABSENT);
    int replaced = change(cursor, to, old -> moved);
    cursor.releaseAll();
    return moved + " over " + replaced;
  }

  /** Under all locks, as a transaction. */
  @Operation
  public String getAll() {
    Cursor cursor = store.cursor();
    cursor.holdAll();
    int[] values = new int[keys.length];
    for (int key = 0; key < keys.length; key++) {
      values[key] = change(cursor, key, null);
    }
    cursor.releaseAll();
    return Arrays.toString(values);
  }

  @Operation
  public void flush() {
    store.databases().clearAll();
  }

  private int change(int key, IntUnaryOperator change) {
    return change(cursorFor(key, key), key, change);
  }

  /** Returns the old value. With no change, it is a read. */
  private int change(Cursor cursor, int key, IntUnaryOperator change) {
    boolean found = seek(cursor, keys[key]);
    int old = found ? read(cursor) : ABSENT;
    if (change != null) {
      write(cursor, found, change.applyAsInt(old));
    } else if (found) {
      cursor.markUsed();
    }
    cursor.release();
    return old;
  }

  /** A prefetch takes no lock, and leaves hints that the seek then follows. */
  private Cursor cursorFor(int key, int other) {
    Cursor cursor = store.cursor();
    cursor.prefetch(new long[] {hashOf(keys[key]), hashOf(keys[other])}, 0, 2);
    return cursor;
  }

  private static int read(Cursor cursor) {
    byte[] value = new byte[cursor.valueLength()];
    cursor.copyValue(value, 0);
    return value[0] == value[value.length - 1] && value.length == lengthOf(value[0])
        ? value[0]
        : Integer.MIN_VALUE;
  }

  private static void write(Cursor cursor, boolean found, int value) {
    if (value != ABSENT) {
      byte[] bytes = new byte[lengthOf(value)];
      bytes[0] = (byte) value;
      bytes[bytes.length - 1] = (byte) value;
      cursor.put(bytes, 0, bytes.length, 0, Store.NEVER);
    } else if (found) {
      cursor.remove();
    }
  }

  private static int lengthOf(int value) {
    return LONGEST - value / 2;
  }

  /** Returns how many other items that took. */
  int fillUntilGrowth() {
    Cursor cursor = store.cursor();
    int items = 0;
    for (; store.shards().get(0).index.pagesInUse() == 1; items++) {
      addOtherItem(cursor);
    }
    return items;
  }

  private void addOtherItem(Cursor cursor) {
    write(cursor, seek(cursor, nextKeyIn(0)), 1);
    cursor.release();
  }

  private byte[] nextKeyIn(int shard) {
    byte[] key;
    do {
      key = new byte[] {(byte) (names >> 8), (byte) names++};
    } while (KeyHash.shard(hashOf(key), 2) != shard);
    return key;
  }

  private boolean seek(Cursor cursor, byte[] key) {
    return cursor.seek(key, 0, key.length, hashOf(key));
  }

  private long hashOf(byte[] key) {
    return store.hash(key, 0, key.length);
  }
}
