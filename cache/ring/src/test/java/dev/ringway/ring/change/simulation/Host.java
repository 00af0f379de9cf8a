package dev.ringway.ring.change.simulation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A process, which can be paused, killed and cut off, and has a clock of its own. */
final class Host {
  final World world;
  final String name;

  private final long clockOffset;
  private final long nanosPerMilli;
  private final Map<Host, Long> partedUntil = new HashMap<>();
  private final List<Connection> accepted = new ArrayList<>();
  private long pausedUntil;
  private boolean dead;

  Host(World world, String name) {
    this.world = world;
    this.name = name;
    // Some clocks overflow during the run, as System.nanoTime may.
    clockOffset = Long.MAX_VALUE - world.between(0, 10_000) * 1_000_000L;
    nanosPerMilli = world.between(960_000, 1_040_000);
  }

  long nanos() {
    return clockOffset + world.now() * nanosPerMilli;
  }

  /** Runs the action after the delay and any pause, unless the process has died. */
  void after(long delay, Runnable action) {
    world.after(
        delay,
        () -> {
          if (pausedUntil > world.now()) {
            after(pausedUntil - world.now() + world.between(0, 5), action);
          } else if (!dead) {
            action.run();
          }
        });
  }

  void every(long period, Runnable action) {
    after(
        world.between(1, 5) + period,
        () -> {
          action.run();
          every(period, action);
        });
  }

  void pause(long duration) {
    pausedUntil = Math.max(pausedUntil, world.now() + duration);
  }

  void partFrom(Host other, long duration) {
    partedUntil.merge(other, world.now() + duration, Math::max);
    other.partedUntil.merge(this, world.now() + duration, Math::max);
  }

  /** Returns how long it is until this process can hear from the other, if it is not now. */
  long deafTo(Host other) {
    return Math.max(pausedUntil, partedUntil.getOrDefault(other, 0L)) - world.now();
  }

  void kill() {
    dead = true;
    endConnections(connection -> true);
  }

  void restart() {
    dead = false;
  }

  boolean isDead() {
    return dead;
  }

  boolean isRunning() {
    return !dead && pausedUntil <= world.now();
  }

  void accept(Connection connection) {
    accepted.add(connection);
  }

  List<Connection> connections() {
    return accepted;
  }

  void endConnections(Predicate<Connection> which) {
    List<Connection> ending = accepted.stream().filter(which).toList();
    accepted.removeAll(ending);
    ending.forEach(Connection::endAtServer);
  }
}
