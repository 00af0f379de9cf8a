package dev.ringway.benchmarks.load;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Numbered items. A value follows from its number alone, so any reply can be checked with no record
 * of what was written: it is the key's digits, if they fit, then random bytes from an offset that
 * they pick.
 */
public final class Dataset {
  /** Twelve digits follow it, as valkey-benchmark writes them, so that it can read these keys. */
  public static final String KEY_PREFIX = "ringway:";

  public static final int KEY_BYTES = 20;

  private static final byte[] PREFIX = Output.ascii(KEY_PREFIX);
  private static final int FILLER_OFFSETS = 4096;

  private final int keyBytes;
  private final int valueBytes;
  private final List<Integer> expiries;
  private final byte[] keyPrefix;
  private final byte[] filler;

  /** Makes items that never expire. */
  public Dataset(int valueBytes) {
    this(valueBytes, 0);
  }

  public Dataset(int valueBytes, int expirySeconds) {
    this(KEY_BYTES, valueBytes, List.of(expirySeconds));
  }

  private Dataset(int keyBytes, int valueBytes, List<Integer> expiries) {
    this.keyBytes = keyBytes;
    this.valueBytes = valueBytes;
    this.expiries = expiries;
    this.keyPrefix = Output.ascii(KEY_PREFIX + "k".repeat(keyBytes - KEY_BYTES));
    this.filler = new byte[FILLER_OFFSETS + valueBytes];
    new SplittableRandom(valueBytes).nextBytes(filler);
  }

  /** Returns these items under longer keys, which differ only at their ends. */
  public Dataset withKeyBytes(int bytes) {
    return new Dataset(bytes, valueBytes, expiries);
  }

  /** Returns these items with each of the expiries in turn, where 0 is none. */
  public Dataset withExpiries(Integer... seconds) {
    return new Dataset(keyBytes, valueBytes, List.of(seconds));
  }

  public boolean expires() {
    return expiries.stream().anyMatch(seconds -> seconds > 0);
  }

  /** Returns one dataset for each expiry. */
  List<Dataset> byExpiry() {
    return expiries.stream().map(this::withExpiries).toList();
  }

  public static byte[] key(int item) {
    byte[] key = Arrays.copyOf(PREFIX, KEY_BYTES);
    Digits.write(key, PREFIX.length, item);
    return key;
  }

  public int keyBytes() {
    return keyBytes;
  }

  public int valueBytes() {
    return valueBytes;
  }

  int expirySeconds() {
    return expiries.get(0);
  }

  void putKey(Output out, int item) {
    out.put(keyPrefix);
    out.putDigits(item);
  }

  /** Writes each key of the request between the given bytes. */
  void putKeys(Output out, Request request, byte[] before, byte[] after) {
    for (int i = 0; i < request.count; i++) {
      out.put(before);
      putKey(out, request.items[i]);
      out.put(after);
    }
  }

  void putValue(Output out, int item) {
    if (valueBytes >= Digits.BYTES) {
      out.putDigits(item);
    }
    out.put(filler, item % FILLER_OFFSETS, fillerBytes());
  }

  /** Consumes a key, and returns its item's number. */
  int takeKey(Input in) {
    in.expect(keyPrefix);
    return in.takeDigits();
  }

  /** Consumes what {@link #putValue} wrote, which must have arrived whole. */
  void takeValue(Input in, int item) {
    if ((valueBytes >= Digits.BYTES && in.takeDigits() != item)
        || !in.take(filler, item % FILLER_OFFSETS, fillerBytes())) {
      throw new BadReplyException("wrong value for %s%012d".formatted(KEY_PREFIX, item));
    }
  }

  private int fillerBytes() {
    return valueBytes < Digits.BYTES ? valueBytes : valueBytes - Digits.BYTES;
  }
}
