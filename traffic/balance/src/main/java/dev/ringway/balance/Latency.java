package dev.ringway.balance;

/**
 * A backend's recent time to answer. It jumps to any higher sample and fades with time, so a slow
 * backend is avoided at once and tried again later. Threads may lose each other's samples.
 */
final class Latency {
  private static final double FADE_NANOS = 5e9;

  private volatile double nanos;
  private volatile long sampledNanos;

  Latency(long nowNanos) {
    sampledNanos = nowNanos;
  }

  void add(long sampleNanos, long nowNanos) {
    double kept = keptAt(nowNanos);
    nanos = Math.max((double) sampleNanos, nanos * kept + sampleNanos * (1 - kept));
    sampledNanos = nowNanos;
  }

  double nanosAt(long nowNanos) {
    return nanos * keptAt(nowNanos);
  }

  private double keptAt(long nowNanos) {
    return Math.exp(-Math.max(0, nowNanos - sampledNanos) / FADE_NANOS);
  }
}
