package dev.ringway.benchmarks.load;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What became of each request of a {@link SteadyLoad}. Requests are numbered, and a request belongs
 * to the moment at which it was due, however late it was sent or answered.
 */
public final class Timeline {
  enum Outcome {
    HIT,
    MISS,
    STORED,
    FAILED
  }

  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final int perSecond;
  private final Outcome[] outcomes;
  private final int[] latencyMicros;
  private final int[] sendDelayMicros;
  private final Instant start;
  private final long startNanos;

  Timeline(int perSecond, Duration longest) {
    this.perSecond = perSecond;
    outcomes = new Outcome[Math.toIntExact(perSecond * longest.toSeconds())];
    Arrays.fill(outcomes, Outcome.FAILED);
    latencyMicros = new int[outcomes.length];
    sendDelayMicros = new int[outcomes.length];
    // Copying these arrays later would pause the generator, and count as latency.
    System.gc();
    start = Instant.now();
    startNanos = System.nanoTime();
  }

  int capacity() {
    return outcomes.length;
  }

  long dueNanos(int request) {
    return startNanos + request * NANOS_PER_SECOND / perSecond;
  }

  void sent(int request) {
    sendDelayMicros[request] = microsSinceDue(request);
  }

  void ended(int request, Outcome outcome) {
    latencyMicros[request] = microsSinceDue(request);
    outcomes[request] = outcome;
  }

  /** Returns the requests that were due between two moments. */
  public Span between(Instant from, Instant to) {
    return new Span(requestAt(from), requestAt(to));
  }

  private int requestAt(Instant moment) {
    long request = Duration.between(start, moment).toNanos() * perSecond / NANOS_PER_SECOND;
    if (request > capacity()) {
      throw new IllegalStateException(
          "the load stopped at its limit of " + capacity() / perSecond + " s");
    }
    return (int) request;
  }

  private int microsSinceDue(int request) {
    return (int) ((System.nanoTime() - dueNanos(request)) / 1000);
  }

  /** Consecutive requests. Read it only once the load is closed. */
  public final class Span {
    private final int from;
    private final int to;

    private Span(int from, int to) {
      this.from = from;
      this.to = to;
    }

    /** Returns every whole second of it. */
    public List<Span> seconds() {
      return IntStream.iterate(from, at -> at + perSecond <= to, at -> at + perSecond)
          .mapToObj(at -> new Span(at, at + perSecond))
          .toList();
    }

    /** Counts a failed request as a read that missed, even if it was a write. */
    public double hitPercent() {
      return 100.0 * count(Outcome.HIT) / (to - from - count(Outcome.STORED));
    }

    public long failures() {
      return count(Outcome.FAILED);
    }

    public int latencyMicrosAt(double percentile) {
      return at(percentile, latencyMicros);
    }

    /** Returns how late the generator itself was, which is part of the latency. */
    public int sendDelayMicrosAt(double percentile) {
      return at(percentile, sendDelayMicros);
    }

    private int at(double percentile, int[] values) {
      int[] sorted = Arrays.stream(values, from, to).sorted().toArray();
      return sorted[(int) Math.ceil(percentile * sorted.length / 100) - 1];
    }

    private long count(Outcome outcome) {
      return IntStream.range(from, to).filter(i -> outcomes[i] == outcome).count();
    }
  }
}
