package dev.ringway.messaging.rabbitmq;

import static com.rabbitmq.client.BuiltinExchangeType.DIRECT;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Destination.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The exchanges and queues behind destinations. Each target is a direct exchange, whose routing
 * keys are the numbers of partitions.
 */
record Topology(int partitions) {
  /**
   * RabbitMQ saves the name of a new quorum queue half a second late. Killed before that, it starts
   * the queue again without its confirmed messages.
   */
  private static final Duration NEW_QUEUE_SETTLES = Duration.ofSeconds(1);

  private static final Map<String, Object> PARTITION_ARGUMENTS =
      Map.of(
          "x-queue-type",
          "quorum",
          "x-single-active-consumer",
          true,
          // A limit that an operator sets would otherwise drop the oldest messages.
          "x-overflow",
          "reject-publish",
          // RabbitMQ 4 would drop a message after 20 deliveries. With no limit at all, returned
          // messages would go to the end of the queue.
          "x-delivery-limit",
          Integer.MAX_VALUE);

  /** Only a classic queue puts browsed messages back in their places. */
  private static final Map<String, Object> STORE_ARGUMENTS =
      Map.of("x-queue-type", "classic", "x-overflow", "reject-publish");

  static String exchangeOf(Destination destination) {
    return destination.kind() == Kind.SUBSCRIPTION
        ? Destination.topic(destination.name()).qualifiedName()
        : destination.qualifiedName();
  }

  /** Returns the destination's queues, in the order of their routing keys. */
  List<String> queuesOf(Destination destination) {
    String name = destination.qualifiedName();
    return switch (destination.kind()) {
      case QUEUE, SUBSCRIPTION ->
          IntStream.range(0, partitions).mapToObj(i -> name + "." + i).toList();
      case STORE -> List.of(name);
      case TOPIC, REPLIES -> List.of();
    };
  }

  /** Returns a key's partition. The hash is the same in every JVM, and must never change. */
  int partitionOf(String key) {
    // Fibonacci hashing, since the low bits of a string's hash follow its last characters.
    long mixed = Integer.toUnsignedLong(key.hashCode() * 0x9E3779B9);
    return (int) ((mixed * partitions) >>> Integer.SIZE);
  }

  void create(Link link, Destination destination) {
    List<String> queues = queuesOf(destination);
    boolean isNew =
        destination.kind() != Kind.STORE
            && !queues.isEmpty()
            && link.call(channel -> inspect(channel, queues.get(queues.size() - 1))).isEmpty();
    link.call(channel -> declare(channel, destination));
    if (isNew) {
      Link.pause(NEW_QUEUE_SETTLES);
    }
  }

  /** Returns the topology with which a source was created, which is slow to find if it differs. */
  Topology actualOf(Link link, Destination source) {
    try {
      link.call(channel -> declareExchange(channel, source));
      return this;
    } catch (MessagingException e) {
      if (!Refusal.is(AMQP.PRECONDITION_FAILED, e)) {
        throw e;
      }
    }
    return link.call(
        channel -> {
          int found = 0;
          while (inspect(channel, source.qualifiedName() + "." + found).isPresent()) {
            found++;
          }
          return new Topology(found);
        });
  }

  /**
   * Producers and consumers must agree on the number of partitions, and AMQP has no way to ask for
   * it. So it is part of an argument that the broker compares: the name of an exchange that takes
   * unroutable messages, and has no queue either.
   */
  private String declareExchange(Channel channel, Destination destination) throws IOException {
    String exchange = exchangeOf(destination);
    if (destination.kind() == Kind.STORE) {
      channel.exchangeDeclare(exchange, DIRECT, /* durable= */ true);
      return exchange;
    }
    String marker = "ringway.partitions-" + partitions;
    channel.exchangeDeclare(marker, DIRECT, /* durable= */ true);
    try {
      channel.exchangeDeclare(exchange, DIRECT, true, false, Map.of("alternate-exchange", marker));
      return exchange;
    } catch (IOException e) {
      if (!Refusal.is(AMQP.PRECONDITION_FAILED, e)) {
        throw e;
      }
      throw new MessagingException(
          "%s does not have %d partitions; give every URL the same partitions option (%s)"
              .formatted(destination, partitions, Refusal.of(e).orElseThrow().text()),
          e);
    }
  }

  private List<String> declare(Channel channel, Destination destination) throws IOException {
    String exchange = declareExchange(channel, destination);
    var arguments = destination.kind() == Kind.STORE ? STORE_ARGUMENTS : PARTITION_ARGUMENTS;
    List<String> queues = queuesOf(destination);
    for (int i = 0; i < queues.size(); i++) {
      channel.queueDeclare(queues.get(i), true, false, false, arguments);
      channel.queueBind(queues.get(i), exchange, Integer.toString(i));
    }
    return queues;
  }

  /** Returns a queue's counts. If it is absent, the broker closes the channel. */
  static Optional<AMQP.Queue.DeclareOk> inspect(Channel channel, String queue) throws IOException {
    try {
      return Optional.of(channel.queueDeclarePassive(queue));
    } catch (IOException e) {
      if (Refusal.is(AMQP.NOT_FOUND, e)) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
