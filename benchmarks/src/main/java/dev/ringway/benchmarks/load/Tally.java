package dev.ringway.benchmarks.load;

import org.HdrHistogram.Histogram;

/** What one run did, counted in keys. */
public final class Tally implements Misses {
  private static final int SIGNIFICANT_DIGITS = 3;

  private final Traffic traffic;
  private final Histogram latencyNanos = new Histogram(SIGNIFICANT_DIGITS);
  private long keys;
  private long reads;
  private long misses;

  Tally(Traffic traffic) {
    this.traffic = traffic;
  }

  @Override
  public void missed(int item) {
    misses++;
    traffic.missed(item);
  }

  void completed(Request request) {
    keys += request.count;
    reads += request.isWrite ? 0 : request.count;
  }

  void recordLatency(long nanos, int requests) {
    latencyNanos.recordValueWithCount(nanos, requests);
  }

  public long keys() {
    return keys;
  }

  /** Returns the share of the keys read that were found. */
  public double hitRatio() {
    return reads == 0 ? 1 : 1 - (double) misses / reads;
  }

  public double p999Micros() {
    return latencyNanos.getValueAtPercentile(99.9) / 1000.0;
  }
}
