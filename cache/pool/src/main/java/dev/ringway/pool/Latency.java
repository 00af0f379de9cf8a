package dev.ringway.pool;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * How long answered requests waited for their servers, from the end of the round in which they were
 * read.
 *
 * @param buckets cumulative, as in Prometheus; {@code count} includes waits above the last bound
 */
public record Latency(long count, double sumSeconds, List<Bucket> buckets) {
  private static final long[] BOUND_NANOS =
      LongStream.of(
              25,
              50,
              100,
              250,
              500,
              1000,
              2500,
              5000,
              10_000,
              25_000,
              50_000,
              100_000,
              250_000,
              500_000,
              1_000_000,
              2_500_000,
              5_000_000,
              10_000_000)
          .map(micros -> micros * 1000)
          .toArray();

  /** One for each bound, and one for the rest. */
  static final int RANGES = BOUND_NANOS.length + 1;

  /** So many requests waited no longer than this. */
  public record Bucket(double upToSeconds, long count) {}

  static int rangeOf(long nanos) {
    int range = 0;
    while (range < BOUND_NANOS.length && nanos > BOUND_NANOS[range]) {
      range++;
    }
    return range;
  }

  /** Reads the count of each range, from {@code first} on. */
  static Latency of(long[] counts, int first, long sumMicros) {
    List<Bucket> buckets = new ArrayList<>();
    long below = 0;
    for (int range = 0; range < BOUND_NANOS.length; range++) {
      below += counts[first + range];
      buckets.add(new Bucket(BOUND_NANOS[range] / 1e9, below));
    }
    return new Latency(below + counts[first + RANGES - 1], sumMicros / 1e6, List.copyOf(buckets));
  }
}
