package dev.ringway.insight;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The keys of a few hundred requests a second, however many there are. They are only counted when
 * somebody asks. Safe to share between threads.
 */
public final class HotKeys {
  private static final int WINDOW_SECONDS = 20;
  private static final int SAMPLES_PER_SECOND = 400;
  private static final int MOST_SAMPLES = 2 * SAMPLES_PER_SECOND * WINDOW_SECONDS;

  /** With fewer, a key may have been drawn by chance, unless every request was. */
  private static final int LEAST_SAMPLES = 5;

  /** Its multiples are spread evenly, also over every n-th request, so no pattern can hide. */
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  /** It stands for {@code weight} requests. */
  private record Sample(SampledKey key, long weight, int second) {}

  private final ArrayDeque<Sample> samples = new ArrayDeque<>();
  private volatile long bound = Long.MAX_VALUE;
  private long weight = 1;
  private int second;
  private int samplesAtThisWeight;
  private long requestsThisSecond;

  HotKeys() {}

  /** Whether a thread should add the key that is its {@code number}-th. Takes no lock. */
  public boolean wants(long number) {
    return (number * GOLDEN_RATIO) >>> 1 < bound;
  }

  public synchronized void add(SampledKey key) {
    if (samples.size() == MOST_SAMPLES) {
      samples.removeFirst();
    }
    samples.addLast(new Sample(key, weight, second));
    requestsThisSecond += weight;
    if (++samplesAtThisWeight > 2 * SAMPLES_PER_SECOND) {
      setWeight(8 * weight);
    }
  }

  synchronized void tick(int now) {
    setWeight(Math.max(1, requestsThisSecond / SAMPLES_PER_SECOND));
    requestsThisSecond = 0;
    second = now;
    while (!samples.isEmpty() && samples.getFirst().second <= now - WINDOW_SECONDS) {
      samples.removeFirst();
    }
  }

  private void setWeight(long next) {
    weight = next;
    bound = Long.MAX_VALUE / next;
    samplesAtThisWeight = 0;
  }

  KeyReport reportWith(List<KeyReport.Large> large) {
    List<Sample> recent;
    double seconds;
    synchronized (this) {
      recent = List.copyOf(samples);
      // The present second is half over, on average.
      seconds =
          recent.isEmpty() ? WINDOW_SECONDS : Math.max(1, second + 0.5 - recent.get(0).second);
    }
    double all = requestsIn(recent);
    List<KeyReport.Hot> hot =
        recent.stream()
            .collect(
                Collectors.groupingBy(
                    sample -> List.of(sample.key.hash(), sample.key.start()),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values()
            .stream()
            .filter(ofKey -> ofKey.size() >= LEAST_SAMPLES || all == recent.size())
            .sorted(Comparator.comparingLong(HotKeys::requestsIn).reversed())
            .limit(KeyReport.MOST_KEYS)
            .map(ofKey -> describe(ofKey, seconds, all))
            .toList();
    return new KeyReport(seconds, hot, large);
  }

  private static KeyReport.Hot describe(List<Sample> ofKey, double seconds, double all) {
    SampledKey latest = ofKey.get(ofKey.size() - 1).key;
    long requests = requestsIn(ofKey);
    return new KeyReport.Hot(
        KeyText.of(latest), requests / seconds, requests / all, latest.server());
  }

  private static long requestsIn(List<Sample> some) {
    return some.stream().mapToLong(Sample::weight).sum();
  }
}
