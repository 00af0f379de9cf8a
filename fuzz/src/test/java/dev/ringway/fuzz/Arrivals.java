package dev.ringway.fuzz;

import java.util.Arrays;
import java.util.function.IntSupplier;

/**
 * Offers an input in pieces, as a connection does. What is unused moves to a new array each time,
 * which ends with the last byte, so a parser can neither keep a position nor read ahead.
 */
final class Arrivals {
  static final int STOP = -1;

  /** Reads one message. */
  interface Reader {
    /** Returns where the message ends, {@code from} if it has not all arrived, or {@link #STOP}. */
    int read(byte[] bytes, int from);
  }

  private Arrivals() {}

  static void offer(byte[] input, IntSupplier pieces, Reader reader) {
    long used = 0;
    int arrived = 0;
    while (arrived < input.length) {
      arrived += Math.min(pieces.getAsInt(), input.length - arrived);
      if (used < arrived) {
        int at = (int) Math.min(used, arrived % 3);
        long origin = used - at;
        byte[] bytes = Arrays.copyOfRange(input, (int) origin, arrived);
        for (int end = at; at < bytes.length && (end = reader.read(bytes, at)) != at; at = end) {
          if (end == STOP) {
            return;
          }
          Oracles.require(end > at, "a message ends after its start");
        }
        used = origin + at;
      }
    }
  }
}
