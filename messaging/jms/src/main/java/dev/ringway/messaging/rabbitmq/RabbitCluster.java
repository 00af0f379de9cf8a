package dev.ringway.messaging.rabbitmq;

import com.rabbitmq.client.AMQP;
import dev.ringway.messaging.BrokerFullException;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Backlog;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.Daemons;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Destination.Kind;
import dev.ringway.messaging.spi.HeldDeliveries;
import dev.ringway.messaging.spi.Receiver;
import dev.ringway.messaging.spi.UrlOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A connection to RabbitMQ. It has two links, because a broker that is short of memory or disk
 * stops reading from one that publishes, and consumers must go on acknowledging.
 */
final class RabbitCluster implements Broker {
  private static final int DEFAULT_PARTITIONS = 8;
  private static final Duration CREATE_PAUSE = Duration.ofMillis(250);

  private final Duration timeout;
  private final Topology topology;
  private final Link publishing;
  private final Link consuming;
  private final ExecutorService writing =
      Executors.newCachedThreadPool(Daemons.named("ringway-rabbitmq-send"));
  private final Map<Destination, Publisher> publishers = new ConcurrentHashMap<>();
  private final Notices notices;
  private final Stores stores;
  private final Directory directory = new Directory(this);

  RabbitCluster(BrokerUrl url, Duration timeout) {
    this.timeout = timeout;
    UrlOptions options = new UrlOptions(url.options());
    options.allowOnly(List.of("tls", "ca", "partitions"));
    topology = new Topology(options.number("partitions", 1, 128).orElse(DEFAULT_PARTITIONS));
    publishing = new Link(url, timeout, "ringway-publishing");
    consuming = new Link(url, timeout, "ringway-consuming");
    notices = new Notices(publishing, writing);
    stores = new Stores(consuming, timeout);
  }

  @Override
  public void create(Destination destination) {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (true) {
      try {
        topology.create(consuming, destination);
        break;
      } catch (MessagingException e) {
        // A busy broker gives a new quorum queue up after five seconds.
        if (!Refusal.is(AMQP.INTERNAL_ERROR, e) || System.nanoTime() - deadline >= 0) {
          throw e;
        }
        Link.pause(CREATE_PAUSE);
      }
    }
    if (destination.kind() == Kind.QUEUE || destination.kind() == Kind.SUBSCRIPTION) {
      directory.enter(destination);
    }
  }

  @Override
  public CompletableFuture<Void> send(
      Destination destination, @Nullable String key, byte[] message, long deadline) {
    if (destination.kind() == Kind.REPLIES) {
      return notices.send(Notices.addressOf(destination), message, deadline);
    }
    return publishers.computeIfAbsent(destination, this::newPublisher).send(key, message, deadline);
  }

  private Publisher newPublisher(Destination destination) {
    return new Publisher(publishing, topology, destination, () -> create(destination), writing);
  }

  @Override
  public Optional<MessagingException> sendProblem(Destination destination) {
    return publishing
        .blockedBy()
        .<MessagingException>map(
            lack ->
                new BrokerFullException(
                    "RabbitMQ takes no messages (%s); add consumers, or give it more room"
                        .formatted(lack)))
        .or(() -> Optional.ofNullable(publishers.get(destination)).flatMap(Publisher::problem));
  }

  @Override
  public Receiver receive(Destination source, HeldDeliveries held) {
    if (source.kind() == Kind.REPLIES) {
      return new ReplyReceiver(consuming, source);
    }
    return new SharedReceiver(consuming, topology, notices, source, held);
  }

  @Override
  public void browse(Destination store, Predicate<byte[]> visitor) {
    stores.browse(store, visitor);
  }

  @Override
  public void remove(Destination store, Predicate<byte[]> which) {
    stores.remove(store, which);
  }

  @Override
  public Backlog backlog(Destination destination) {
    if (destination.kind() == Kind.STORE) {
      return new Backlog(stores.count(destination), null);
    }
    if (!exists(destination)) {
      return Backlog.EMPTY;
    }
    Topology actual = topology.actualOf(consuming, destination);
    return consuming.call(channel -> Census.of(actual, destination, channel, notices));
  }

  @Override
  public List<Destination> sources() {
    return directory.list().stream().filter(this::exists).toList();
  }

  private boolean exists(Destination source) {
    return topology.queuesOf(source).stream()
        .findFirst()
        .flatMap(first -> consuming.call(channel -> Topology.inspect(channel, first)))
        .isPresent();
  }

  @Override
  public void close() {
    consuming.close();
    publishing.close();
    writing.shutdownNow();
  }
}
