package dev.ringway.ring.change.simulation;

import java.util.ArrayDeque;
import java.util.Queue;

/** One direction of a connection: in order, and late rather than lost, even if the sender died. */
final class Wire {
  private final Host from;
  private final Host to;
  private final World world;
  private final Queue<Runnable> messages = new ArrayDeque<>();
  private long lastArrival;
  private int arrived;

  Wire(Host from, Host to) {
    this.from = from;
    this.to = to;
    world = from.world;
  }

  void send(Runnable message) {
    lastArrival = Math.max(lastArrival, world.now() + world.latency());
    messages.add(message);
    world.after(
        lastArrival - world.now(),
        () -> {
          if (++arrived == 1) {
            deliver();
          }
        });
  }

  void stall(long duration) {
    lastArrival = Math.max(lastArrival, world.now() + duration);
  }

  /** A process that wakes works through its connections in any order. */
  private void deliver() {
    long wait = to.deafTo(from);
    if (wait > 0) {
      world.after(wait + world.between(0, 20), this::deliver);
      return;
    }
    for (; arrived > 0; arrived--) {
      messages.remove().run();
    }
  }
}
