package dev.ringway.system.soak;

import static dev.ringway.system.soak.Site.CLIENTS;
import static dev.ringway.system.soak.Site.ROUTERS;
import static dev.ringway.system.soak.Site.SERVERS;
import static dev.ringway.system.soak.Site.ZOOKEEPERS;
import static java.util.Comparator.comparing;

import dev.ringway.system.soak.Event.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Draws the events of each round from a seed. Its times are in leases, because what a fault does
 * depends on whether it outlasts one.
 */
final class Schedule {
  private static final double LEASES_BETWEEN_FAULTS = 1.8;
  private static final double LEASES_BETWEEN_ORDERS = 3;
  private static final List<String> PARTIES = joined(ROUTERS, CLIENTS);
  private static final List<String> EVERYONE = joined(ZOOKEEPERS, SERVERS, PARTIES);

  private final SplittableRandom random;
  private final double lease;

  Schedule(long seed, Duration lease) {
    random = new SplittableRandom(seed);
    this.lease = lease.toMillis() / 1e3;
  }

  List<Event> nextRound(Duration length) {
    List<Event> events = new ArrayList<>();
    double end = length.toMillis() / 1e3;
    for (double at = 0; at < end; at += gap(LEASES_BETWEEN_ORDERS)) {
      events.add(order(at));
    }
    for (double at = gap(LEASES_BETWEEN_FAULTS); at < end; at += gap(LEASES_BETWEEN_FAULTS)) {
      events.add(fault(at, lease * (random.nextInt(3) == 0 ? between(0.1, 1) : between(1, 5))));
    }
    events.sort(comparing(Event::at));
    return events;
  }

  private Event order(double at) {
    Kind kind =
        pick(List.of(Kind.ADD, Kind.ADD, Kind.REMOVE, Kind.REMOVE, Kind.REWEIGHT, Kind.ABORT));
    return Event.of(at, lease, kind);
  }

  private Event fault(double at, double lasting) {
    return switch (random.nextInt(16)) {
      case 0, 1, 2 -> Event.of(at, lasting, Kind.KILL, mortal());
      case 3, 4 -> Event.of(at, random.nextBoolean() ? 0 : lasting, Kind.RESTART, mortal());
      case 5, 6, 7 -> Event.of(at, lasting, Kind.PAUSE, anyone());
      case 8 -> Event.of(at, lasting, Kind.PAUSE, allBut(pick(ZOOKEEPERS), ZOOKEEPERS));
      case 9 -> Event.of(at, lasting, Kind.FILL_DISK, withFiles());
      case 10 ->
          random.nextBoolean()
              ? Event.of(at, lasting, Kind.FILL_DISK, ROUTERS.toArray(String[]::new))
              : Event.of(at, lasting, Kind.RESTART_ON_FULL_DISK, pick(mortals(SERVERS)));
      case 11 -> Event.of(at, lasting, cut(), anyone()).against(EVERYONE);
      case 12 -> Event.of(at, lasting, cut(), party()).against(ZOOKEEPERS);
      case 13 -> Event.of(at, lasting, cut(), party()).against(List.of(pick(SERVERS)));
      case 14 -> Event.of(at, lasting, cut(), party()).against(pick(List.of(SERVERS, PARTIES)));
      // A party that hears of nothing new, but still reaches a server with old values.
      default ->
          Event.of(at, lasting, cut(), party()).against(List.of(allBut(pick(SERVERS), EVERYONE)));
    };
  }

  private Kind cut() {
    return pick(List.of(Kind.PARTITION, Kind.PARTITION, Kind.DEAFEN, Kind.MUTE));
  }

  private String party() {
    return random.nextInt(3) == 0 ? Event.LEADER : pick(PARTIES);
  }

  private String anyone() {
    return random.nextBoolean() ? party() : pick(joined(SERVERS, SERVERS, ZOOKEEPERS));
  }

  private String mortal() {
    return pick(mortals(joined(SERVERS, EVERYONE, List.of(Event.LEADER, Event.LEADER))));
  }

  private String withFiles() {
    return pick(random.nextBoolean() ? ZOOKEEPERS : SERVERS);
  }

  private double gap(double meanLeases) {
    return between(0, 2 * meanLeases * lease);
  }

  private double between(double least, double most) {
    return random.nextDouble(least, most);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> mortals(List<String> names) {
    return names.stream().filter(name -> !Site.LONG_LIVED.contains(name)).toList();
  }

  private static String[] allBut(String spared, List<String> names) {
    return names.stream().filter(name -> !name.equals(spared)).toArray(String[]::new);
  }

  @SafeVarargs
  private static List<String> joined(List<String>... groups) {
    List<String> all = new ArrayList<>();
    for (List<String> group : groups) {
      all.addAll(group);
    }
    return List.copyOf(all);
  }
}
