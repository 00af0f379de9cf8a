package dev.ringway.client;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;

/** Looks again and again at another process's lease, for all callers here, until it has ended. */
final class LeaseWatch<K, V> {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(50);

  private final CacheParts<K, V> parts;
  private final K key;
  private final long lease;
  private final Flights.Flight<V> flight;
  private final long deadlineNanos;

  private LeaseWatch(CacheParts<K, V> parts, K key, long lease, Flights.Flight<V> flight) {
    this.parts = parts;
    this.key = key;
    this.lease = lease;
    this.flight = flight;
    deadlineNanos = parts.deadline();
  }

  /** Returns the flight under this lease: this process's own load, or else a watch. */
  static <K, V> Flights.Flight<V> follow(CacheParts<K, V> parts, K key, long lease) {
    Flights.Flight<V> watch = parts.flights().under(lease);
    Flights.Flight<V> entered = watch.takeOff();
    if (entered == watch) {
      new LeaseWatch<>(parts, key, lease, watch).lookAfter(FIRST_PAUSE);
    }
    return entered;
  }

  private void lookAfter(Duration pause) {
    Future<?> unused = parts.workers().after(pause, () -> look(pause));
  }

  private void look(Duration lastPause) {
    Read<K> read = parts.read(key);
    Futures.whenDone(
        parts.submit(read),
        (ended, failure) -> {
          Entry entry = failure == null ? read.current() : null;
          if (entry != null
              && entry.lease() == lease
              && entry.isLeasedAt(System.currentTimeMillis())
              && System.nanoTime() - deadlineNanos < 0) {
            lookAfter(Collections.min(List.of(lastPause.multipliedBy(2), LONGEST_PAUSE)));
          } else {
            flight.land(null);
          }
        });
  }
}
