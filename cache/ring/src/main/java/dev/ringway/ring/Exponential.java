package dev.ringway.ring;

import java.util.stream.IntStream;

/**
 * Turns a uniform draw u into an exponentially distributed time, -ln(1 - u).
 *
 * <p>It follows the curve in straight segments and integers. That is far quicker than {@link
 * StrictMath}, is as sure to be the same on every JVM, and never gives a higher draw a lower time.
 */
final class Exponential {
  static final int DRAW_BITS = 36;

  private static final int SEGMENT_BITS = 8;
  private static final int SEGMENTS = 1 << SEGMENT_BITS;
  private static final int STEP_BITS = DRAW_BITS - SEGMENT_BITS;
  private static final double UNIT = 1 << 28;
  private static final long[] KNOTS =
      IntStream.rangeClosed(0, SEGMENTS).mapToLong(i -> Math.round(knot(i) * UNIT)).toArray();

  private Exponential() {}

  static long time(long draw) {
    int segment = (int) (draw >>> STEP_BITS);
    long step = draw & ((1L << STEP_BITS) - 1);
    return (KNOTS[segment] << STEP_BITS) + (KNOTS[segment + 1] - KNOTS[segment]) * step;
  }

  private static double knot(int i) {
    // The curve ends at infinity. A rise of 2 gives the last segment the mean of the true tail.
    return i < SEGMENTS ? -StrictMath.log1p(-(double) i / SEGMENTS) : knot(i - 1) + 2;
  }
}
