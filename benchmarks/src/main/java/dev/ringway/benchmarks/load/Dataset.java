package dev.ringway.benchmarks.load;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Numbered items. A value follows from its number alone, so any reply can be checked with no record
 * of what was written: it is the key's digits, then random bytes from an offset that they pick.
 */
public final class Dataset {
  /** Twelve digits follow it, as valkey-benchmark writes them, so that it can read these keys. */
  public static final String KEY_PREFIX = "ringway:";

  public static final int KEY_BYTES = 20;

  private static final byte[] PREFIX = Output.ascii(KEY_PREFIX);
  private static final int FILLER_OFFSETS = 4096;

  private final int valueBytes;
  private final int expirySeconds;
  private final byte[] filler;

  /** Makes items that never expire. */
  public Dataset(int valueBytes) {
    this(valueBytes, 0);
  }

  public Dataset(int valueBytes, int expirySeconds) {
    if (valueBytes < Digits.BYTES) {
      throw new IllegalArgumentException(
          "values of " + valueBytes + " bytes are too short; use " + Digits.BYTES + " or more");
    }
    this.valueBytes = valueBytes;
    this.expirySeconds = expirySeconds;
    this.filler = new byte[FILLER_OFFSETS + valueBytes];
    new SplittableRandom(valueBytes).nextBytes(filler);
  }

  public static byte[] key(int item) {
    byte[] key = Arrays.copyOf(PREFIX, KEY_BYTES);
    Digits.write(key, PREFIX.length, item);
    return key;
  }

  int valueBytes() {
    return valueBytes;
  }

  int expirySeconds() {
    return expirySeconds;
  }

  void putKey(Output out, int item) {
    out.put(PREFIX);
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
    out.putDigits(item);
    out.put(filler, item % FILLER_OFFSETS, valueBytes - Digits.BYTES);
  }

  /** Consumes a key, and returns its item's number. */
  int takeKey(Input in) {
    in.expect(PREFIX);
    return in.takeDigits();
  }

  /** Consumes what {@link #putValue} wrote, which must have arrived whole. */
  void takeValue(Input in, int item) {
    if (in.takeDigits() != item
        || !in.take(filler, item % FILLER_OFFSETS, valueBytes - Digits.BYTES)) {
      throw new BadReplyException("wrong value for %s%012d".formatted(KEY_PREFIX, item));
    }
  }
}
