package dev.ringway.messaging.rabbitmq;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.Destination;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The names of the queues and subscriptions, kept in a store because AMQP cannot list them. Each
 * process enters those that it uses. No message depends on it.
 */
final class Directory {
  private static final Destination STORE = Destination.store("directory");

  /** Short, since consumers have to start while the broker is too full to take an entry. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final Duration SEND_DEADLINE = Duration.ofHours(1);
  private static final int TIDY_EVERY = 100;

  private final Broker broker;
  private final Set<Destination> entered = ConcurrentHashMap.newKeySet();

  Directory(Broker broker) {
    this.broker = broker;
  }

  void enter(Destination source) {
    if (!entered.add(source)) {
      return;
    }
    byte[] name = source.qualifiedName().getBytes(US_ASCII);
    boolean stored =
        broker
            .send(STORE, null, name, System.nanoTime() + SEND_DEADLINE.toNanos())
            .handle((done, failure) -> failure == null)
            .completeOnTimeout(false, PATIENCE.toNanos(), NANOSECONDS)
            .join();
    if (stored && broker.backlog(STORE).depth() % TIDY_EVERY == TIDY_EVERY - 1) {
      list();
    }
  }

  /** Returns all that was ever entered, and removes repeated entries on the way. */
  List<Destination> list() {
    Set<String> names = new HashSet<>();
    broker.remove(STORE, name -> !names.add(new String(name, US_ASCII)));
    return names.stream().flatMap(name -> Destination.ofQualifiedName(name).stream()).toList();
  }
}
