package dev.ringway.replicated;

import com.dynatrace.hash4j.hashing.Hashing;

/**
 * A key's value. Nobody changes the array.
 *
 * @param created the write that gave the key a value when it had none; updates keep it
 * @param updated the write that gave it this value
 * @param touchedAt when its life last began
 */
@SuppressWarnings("ArrayRecordComponent")
record Entry(
    String key, byte[] value, Stamp created, Stamp updated, long touchedAt, long lifeMillis) {
  /** The heap that an entry takes beside its key and value. */
  private static final int OVERHEAD_BYTES = 240;

  static long bytes(String key, byte[] value) {
    return OVERHEAD_BYTES + 2L * key.length() + value.length;
  }

  long bytes() {
    return bytes(key, value);
  }

  long expiresAt() {
    return touchedAt + lifeMillis;
  }

  boolean isLiveAt(long millis) {
    return millis < expiresAt();
  }

  Entry touched(long millis) {
    return new Entry(key, value, created, updated, Math.max(touchedAt, millis), lifeMillis);
  }

  /** Leaves out the key, the value and the life, which follow from the latest write. */
  long fingerprint() {
    return Hashing.komihash5_0()
        .hashStream()
        .putLong(created.millis())
        .putLong(created.writer())
        .putLong(created.number())
        .putLong(updated.millis())
        .putLong(updated.writer())
        .putLong(updated.number())
        .putLong(touchedAt)
        .getAsLong();
  }
}
