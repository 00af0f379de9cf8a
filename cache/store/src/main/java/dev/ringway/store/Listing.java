package dev.ringway.store;

import java.util.List;

/**
 * One step of a {@link Databases#scan}.
 *
 * @param next where the scan goes on, below 2^40; 0 if it is complete
 */
public record Listing(List<Entry> entries, long next) {
  /**
   * A live item, without its value.
   *
   * @param bytes what its key, value and header take
   * @param used whether the eviction policy holds a use to its credit
   */
  @SuppressWarnings("ArrayRecordComponent") // a copy that belongs to the caller; never compared
  public record Entry(
      byte[] key, ValueType type, long expiresAt, long version, int bytes, boolean used) {}
}
