package dev.ringway.messaging.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.ringway.messaging.BrokerFullException;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Destination.Kind;
import dev.ringway.messaging.spi.Outbound;
import dev.ringway.messaging.spi.PendingSend;
import java.io.IOException;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Sends to one queue, topic or store, on a channel with publisher confirms. After any trouble it
 * writes nothing new until it has put the unstored sends back in their order.
 */
final class Publisher extends Outbound {
  private static final int PERSISTENT = 2;

  private record Session(Channel channel, Confirms confirms) {}

  private final Link link;
  private final Topology topology;
  private final Destination destination;
  private final Runnable create;
  private final String exchange;
  private @Nullable Session session;
  private int turn = ThreadLocalRandom.current().nextInt();

  Publisher(
      Link link, Topology topology, Destination destination, Runnable create, Executor threads) {
    super(threads);
    this.link = link;
    this.topology = topology;
    this.destination = destination;
    this.create = create;
    this.exchange = Topology.exchangeOf(destination);
  }

  @Override
  protected void prepare() throws InterruptedException {
    if (session != null && session.confirms().isTroubled()) {
      throw recover(session);
    }
    if (session == null) {
      create.run();
      session = link.open(this::start);
    }
  }

  /** Deals with the unstored sends, and returns the reason to pause. */
  private MessagingException recover(Session troubled) throws InterruptedException {
    Confirms.Leftovers leftovers = troubled.confirms().settle();
    boolean broken = troubled.confirms().isBroken();
    BrokerFullException full =
        new BrokerFullException(
            "%s has reached its limit on the broker; add consumers or raise the limit"
                .formatted(destination));
    fail(leftovers.overtaken(), full);
    if (!broken && destination.kind() == Kind.TOPIC) {
      // Each repeat would be one more copy for the subscriptions that do have room.
      fail(leftovers.repeatable(), full);
    } else {
      putBack(leftovers.repeatable());
    }
    if (!broken) {
      return full;
    }
    ShutdownSignalException cause = troubled.channel().getCloseReason();
    Link.close(troubled.channel());
    session = null;
    return cause == null
        ? new MessagingException("a queue of %s was deleted".formatted(destination))
        : link.explain(cause);
  }

  private static void fail(List<PendingSend> sends, MessagingException cause) {
    sends.forEach(send -> send.stored().completeExceptionally(cause));
  }

  private Session start(Channel channel) throws IOException {
    Confirms confirms = new Confirms();
    Runnable breakOff =
        () -> {
          confirms.breakOff();
          wake();
        };
    channel.confirmSelect();
    channel.addConfirmListener(
        (number, andEarlier) -> confirms.stored(number, andEarlier).forEach(this::succeed),
        (number, andEarlier) -> {
          confirms.refused(number, andEarlier);
          wake();
        });
    channel.addReturnListener(unroutable -> breakOff.run());
    channel.addShutdownListener(cause -> breakOff.run());
    return new Session(channel, confirms);
  }

  @Override
  protected void write(PendingSend send) {
    Session current = Objects.requireNonNull(session);
    AMQP.BasicProperties properties =
        new AMQP.BasicProperties.Builder()
            .deliveryMode(PERSISTENT)
            .timestamp(Date.from(Instant.now()))
            .build();
    // A topic may have no subscription. Anything else has to come back if it finds no queue.
    boolean mandatory = destination.kind() != Kind.TOPIC;
    String routingKey = Integer.toString(partitionFor(send.key()));
    current.confirms().expect(current.channel().getNextPublishSeqNo(), send);
    try {
      current.channel().basicPublish(exchange, routingKey, mandatory, properties, send.message());
    } catch (IOException | ShutdownSignalException e) {
      current.confirms().breakOff();
      wake();
    }
  }

  private int partitionFor(@Nullable String key) {
    if (destination.kind() == Kind.STORE) {
      return 0;
    }
    return key == null ? Math.floorMod(turn++, topology.partitions()) : topology.partitionOf(key);
  }
}
