package dev.ringway.balance;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The strategies that need no key. Each takes at least one candidate. Safe on any thread. */
final class Chooser<T> {
  /** Keeps requests in flight counting among backends that have no measurable latency. */
  private static final double LEAST_LATENCY_NANOS = 100_000;

  private final Supplier<RandomGenerator> random;
  private final AtomicInteger turn = new AtomicInteger();

  Chooser(Supplier<RandomGenerator> random) {
    this.random = random;
  }

  /** One in a slow start passes some of its turns on. */
  Backend<T> inTurn(List<Backend<T>> candidates, long nowNanos) {
    Backend<T> next = candidates.get(nextTurn(candidates));
    for (int passed = 1;
        passed < candidates.size() && next.warmth(nowNanos) <= random.get().nextDouble();
        passed++) {
      next = candidates.get(nextTurn(candidates));
    }
    return next;
  }

  private int nextTurn(List<Backend<T>> candidates) {
    return Math.floorMod(turn.getAndIncrement(), candidates.size());
  }

  /** Each gains its share in credit, and the richest pays for the turn with the sum of all. */
  synchronized Backend<T> inWeightedTurn(List<Backend<T>> candidates, long nowNanos) {
    Backend<T> richest = candidates.get(0);
    double total = 0;
    for (Backend<T> candidate : candidates) {
      double share = candidate.share(nowNanos);
      total += share;
      candidate.credit += share;
      richest = candidate.credit > richest.credit ? candidate : richest;
    }
    richest.credit -= total;
    return richest;
  }

  Backend<T> atRandom(List<Backend<T>> candidates, long nowNanos) {
    return drawBut(null, candidates, nowNanos);
  }

  private Backend<T> drawBut(
      @Nullable Backend<T> excluded, List<Backend<T>> candidates, long nowNanos) {
    double total = 0;
    for (Backend<T> candidate : candidates) {
      total += candidate == excluded ? 0 : candidate.share(nowNanos);
    }
    double left = total * random.get().nextDouble();
    Backend<T> drawn = candidates.get(0);
    for (int i = 0; i < candidates.size() && left >= 0; i++) {
      if (candidates.get(i) != excluded) {
        drawn = candidates.get(i);
        left -= drawn.share(nowNanos);
      }
    }
    return drawn;
  }

  /** Equals take weighted turns, so the weights hold under light load too. */
  Backend<T> leastBusy(List<Backend<T>> candidates, long nowNanos) {
    List<Backend<T>> equals = new ArrayList<>();
    double least = Double.MAX_VALUE;
    for (Backend<T> candidate : candidates) {
      double load = candidate.inFlight() / candidate.share(nowNanos);
      if (load < least) {
        least = load;
        equals.clear();
      }
      if (load == least) {
        equals.add(candidate);
      }
    }
    return equals.size() == 1 ? equals.get(0) : inWeightedTurn(equals, nowNanos);
  }

  Backend<T> quickerOfTwo(List<Backend<T>> candidates, long nowNanos) {
    Backend<T> first = atRandom(candidates, nowNanos);
    Backend<T> second = drawBut(first, candidates, nowNanos);
    return expectedWait(second, nowNanos) < expectedWait(first, nowNanos) ? second : first;
  }

  private static double expectedWait(Backend<?> backend, long nowNanos) {
    return Math.max(LEAST_LATENCY_NANOS, backend.latencyNanos(nowNanos))
        * (1 / backend.warmth(nowNanos) + backend.inFlight() / backend.share(nowNanos));
  }
}
