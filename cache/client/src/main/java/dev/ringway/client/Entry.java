package dev.ringway.client;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * What a server holds for a key. Equal entries have equal bytes, which a {@link Swap} relies on.
 *
 * <pre>
 * version:1  kind:1  generation:1  token:8  expiresAt:8  refreshLead:4  [lease:8 leasedUntil:8]  value
 * </pre>
 *
 * Numbers are big-endian, and times are milliseconds since 1970. The top bit of the kind says that
 * the two fields of a lease are there.
 *
 * @param generation which of the cache's {@link Generations} vouches for it
 * @param token what that generation must still hold; 0 while the entry is not stamped
 * @param refreshLead how long before its expiry a reader refreshes it
 * @param lease the number of the one load that may replace it, or 0
 * @param leasedUntil when that lease lapses; 0 if it does so by the server's expiry
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
record Entry(
    Kind kind,
    int generation,
    long token,
    long expiresAt,
    int refreshLead,
    long lease,
    long leasedUntil,
    byte[] value) {
  private static final byte VERSION = 1;
  private static final int HEADER_BYTES = 23;
  private static final int LEASE_BYTES = 16;
  private static final int LEASED = 0x80;
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  static final Entry EMPTY = new Entry(Kind.EMPTY, 0, 0, 0, 0, 0, 0, new byte[0]);

  enum Kind {
    /** Says nothing of the key's value: a bare lease, or the trace of one. */
    EMPTY(0),
    VALUE(1),
    /** The key is known to have no value. */
    ABSENT(2),
    /** Not of this format. The value is all of its bytes. */
    FOREIGN(-1);

    private final int code;

    Kind(int code) {
      this.code = code;
    }

    private static Kind of(int code) {
      return code == VALUE.code
          ? VALUE
          : code == ABSENT.code ? ABSENT : code == EMPTY.code ? EMPTY : FOREIGN;
    }
  }

  /** Returns an entry that is stored as these bytes, with no header. */
  static Entry raw(byte[] bytes) {
    return new Entry(Kind.FOREIGN, 0, 0, 0, 0, 0, 0, bytes);
  }

  static Entry parse(byte[] bytes, int at, int length) {
    boolean isOurs = length >= HEADER_BYTES && bytes[at] == VERSION;
    Kind kind = isOurs ? Kind.of(bytes[at + 1] & (LEASED - 1)) : Kind.FOREIGN;
    boolean isLeased = isOurs && (bytes[at + 1] & LEASED) != 0;
    int header = HEADER_BYTES + (isLeased ? LEASE_BYTES : 0);
    long lease = isLeased && length >= header ? (long) LONG.get(bytes, at + HEADER_BYTES) : 0;
    if (kind == Kind.FOREIGN || (isLeased && lease == 0)) {
      return raw(Arrays.copyOfRange(bytes, at, at + length));
    }
    return new Entry(
        kind,
        bytes[at + 2] & 0xff,
        (long) LONG.get(bytes, at + 3),
        (long) LONG.get(bytes, at + 11),
        (int) INT.get(bytes, at + 19),
        lease,
        isLeased ? (long) LONG.get(bytes, at + HEADER_BYTES + Long.BYTES) : 0,
        Arrays.copyOfRange(bytes, at + header, at + length));
  }

  int length() {
    int header = HEADER_BYTES + (lease != 0 ? LEASE_BYTES : 0);
    return value.length + (kind == Kind.FOREIGN ? 0 : header);
  }

  void writeInto(byte[] bytes, int at) {
    System.arraycopy(value, 0, bytes, at + length() - value.length, value.length);
    if (kind == Kind.FOREIGN) {
      return;
    }
    bytes[at] = VERSION;
    bytes[at + 1] = (byte) (kind.code | (lease != 0 ? LEASED : 0));
    bytes[at + 2] = (byte) generation;
    LONG.set(bytes, at + 3, token);
    LONG.set(bytes, at + 11, expiresAt);
    INT.set(bytes, at + 19, refreshLead);
    if (lease != 0) {
      LONG.set(bytes, at + HEADER_BYTES, lease);
      LONG.set(bytes, at + HEADER_BYTES + Long.BYTES, leasedUntil);
    }
  }

  /** Whether it tells the key's value, or that there is none. */
  boolean isAnswer() {
    return kind == Kind.VALUE || kind == Kind.ABSENT;
  }

  boolean isLeasedAt(long now) {
    return lease != 0 && (leasedUntil == 0 || now < leasedUntil);
  }

  boolean isDueForRefreshAt(long now) {
    return refreshLead > 0 && now >= expiresAt - refreshLead && !isLeasedAt(now);
  }

  Entry stamped(int index, long with) {
    return new Entry(kind, index, with, expiresAt, refreshLead, lease, leasedUntil, value);
  }

  Entry stampedLike(Entry other) {
    return stamped(other.generation, other.token);
  }

  Entry leased(long number, long until) {
    return new Entry(kind, generation, token, expiresAt, refreshLead, number, until, value);
  }

  /** Returns it without its lease. A refresh that failed is not tried again by every reader. */
  Entry released() {
    return new Entry(kind, generation, token, expiresAt, 0, 0, 0, value);
  }
}
