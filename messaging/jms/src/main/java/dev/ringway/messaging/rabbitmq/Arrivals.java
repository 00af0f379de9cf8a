package dev.ringway.messaging.rabbitmq;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.ringway.messaging.spi.Delivery;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** What the broker has pushed to a receiver, and the engine has not asked for yet. */
final class Arrivals {
  private static final int MAX_IN_MEMORY = 32 << 20;

  /** One poll takes no more, so that what was spooled does not all come back at once. */
  private static final int MAX_POLL_BYTES = 4 << 20;

  private record Arrival(Object origin, Spool.Body body, Function<byte[], Delivery> delivery) {}

  private final Deque<Arrival> waiting = new ArrayDeque<>();
  private final Spool spool = new Spool(MAX_IN_MEMORY);

  /** Adds a body, with the way to make a delivery of it once it is taken. */
  synchronized void add(Object origin, byte[] body, Function<byte[], Delivery> delivery)
      throws IOException {
    waiting.add(new Arrival(origin, spool.hold(body), delivery));
    notifyAll();
  }

  synchronized List<Delivery> take(int max, Duration wait) throws IOException {
    if (waiting.isEmpty() && max > 0) {
      pause(wait);
    }
    List<Delivery> taken = new ArrayList<>();
    for (long bytes = 0; taken.size() < max && bytes < MAX_POLL_BYTES && !waiting.isEmpty(); ) {
      Arrival next = waiting.remove();
      try (Spool.Body body = next.body()) {
        byte[] read = body.read();
        bytes += read.length;
        taken.add(next.delivery().apply(read));
      }
    }
    return taken;
  }

  synchronized void discard(Object origin) throws IOException {
    for (Iterator<Arrival> all = waiting.iterator(); all.hasNext(); ) {
      Arrival each = all.next();
      if (each.origin().equals(origin)) {
        all.remove();
        each.body().close();
      }
    }
  }

  /** Waking early does no harm: the engine polls again. */
  private void pause(Duration wait) {
    try {
      NANOSECONDS.timedWait(this, wait.toNanos());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
