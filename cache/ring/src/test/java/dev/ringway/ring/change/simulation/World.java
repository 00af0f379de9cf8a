package dev.ringway.ring.change.simulation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Time, in milliseconds, and chance. One seed decides everything that happens. */
final class World {
  private record Event(long time, long order, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }

  final Bug bug;
  final Map<String, NodeModel> nodes = new TreeMap<>();
  final Map<String, RestartModel> restarts = new TreeMap<>();
  final Map<String, RouterModel> routers = new HashMap<>();

  /** Whether the nodes can end a party's connection, as Redis can and memcached cannot. */
  boolean canCutOff = true;

  /** One message in so many is held up for as long as several leases; none if 0. */
  int stallOdds;

  /** One message in so many is held up for a part of a lease; none if 0. */
  int lagOdds;

  /** Clients are busiest until then, since races hide just after a new epoch or a fault. */
  long rushUntil;

  private final SplittableRandom random;
  private final Consumer<String> trace;
  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private long now;
  private long order;

  /** Takes where to describe what happens, or null. */
  World(long seed, Bug bug, Consumer<String> trace) {
    this.random = new SplittableRandom(seed);
    this.bug = bug;
    this.trace = trace;
  }

  long now() {
    return now;
  }

  /** Returns a number above all earlier ones, which orders what happens in one millisecond. */
  long next() {
    return ++order;
  }

  void after(long delay, Runnable action) {
    events.add(new Event(now + delay, next(), action));
  }

  void runFor(long duration) {
    long end = now + duration;
    while (!events.isEmpty() && events.peek().time() <= end) {
      Event event = events.remove();
      now = event.time();
      event.action().run();
    }
    now = end;
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  boolean oneIn(int odds) {
    return odds > 0 && random.nextInt(odds) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  void rush() {
    rushUntil = now + 80;
  }

  int latency() {
    if (oneIn(stallOdds)) {
      return between(200, 3000);
    }
    return oneIn(lagOdds) ? between(10, 120) : between(1, 6);
  }

  void log(Supplier<String> line) {
    if (trace != null) {
      trace.accept(now + " " + line.get());
    }
  }
}
