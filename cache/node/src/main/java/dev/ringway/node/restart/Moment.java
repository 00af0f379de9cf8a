package dev.ringway.node.restart;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongSupplier;

/**
 * A time by two clocks, of which nobody can set the second.
 *
 * @param boot names the start of the machine from which {@code steadyMillis} counts; empty if
 *     unknown
 */
record Moment(long wallMillis, String boot, long steadyMillis) {
  private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");

  /** The clocks are read one after the other, so they may seem to part by this much. */
  private static final long NOISE_MILLIS = 50;

  static Moment now(LongSupplier wallClock) {
    String boot = bootId();
    return new Moment(wallClock.getAsLong(), boot, System.nanoTime() / 1_000_000);
  }

  private static String bootId() {
    try {
      return Files.readString(BOOT_ID).strip();
    } catch (IOException notLinux) {
      return "";
    }
  }

  /** Returns the time between them, which is negative if it cannot be known. */
  long millisSince(Moment earlier) {
    long byWall = wallMillis - earlier.wallMillis;
    long bySteady = steadyMillis - earlier.steadyMillis;
    boolean isSameBoot = !boot.isEmpty() && boot.equals(earlier.boot);
    return isSameBoot && bySteady > byWall + NOISE_MILLIS ? bySteady : byWall;
  }

  /** Returns by how much the wall clock has been set back in between, as far as that shows. */
  long setBackSince(Moment earlier) {
    return Math.max(0, millisSince(earlier)) - (wallMillis - earlier.wallMillis);
  }
}
