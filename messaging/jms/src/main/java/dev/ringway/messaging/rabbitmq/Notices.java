package dev.ringway.messaging.rabbitmq;

import static com.rabbitmq.client.BuiltinExchangeType.DIRECT;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Outbound;
import dev.ringway.messaging.spi.PendingSend;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Messages that reach whoever listens at the moment, and are not stored: replies, and what the
 * members of a source tell each other. A send's key is its address.
 */
final class Notices extends Outbound {
  private static final String EXCHANGE = "ringway.notices";

  private final Link link;
  private @Nullable Channel channel;

  Notices(Link link, Executor threads) {
    super(threads);
    this.link = link;
  }

  static String addressOf(Destination destination) {
    return destination.qualifiedName();
  }

  /** Passes the destination's notices to the listener, until the channel closes. */
  static void listen(Channel channel, Destination destination, Consumer<byte[]> listener)
      throws IOException {
    String queue = EXCHANGE + "." + UUID.randomUUID();
    declareExchange(channel);
    channel.queueDeclare(queue, false, true, true, Map.of("x-queue-type", "classic"));
    channel.queueBind(queue, EXCHANGE, addressOf(destination));
    channel.basicConsume(
        queue,
        /* autoAck= */ true,
        (tag, notice) -> listener.accept(notice.getBody()),
        cancelled -> Link.close(channel));
  }

  private static Channel declareExchange(Channel channel) throws IOException {
    channel.exchangeDeclare(EXCHANGE, DIRECT, /* durable= */ true);
    return channel;
  }

  @Override
  protected void prepare() {
    if (channel == null || !channel.isOpen()) {
      channel = link.open(Notices::declareExchange);
    }
  }

  @Override
  protected void write(PendingSend send) {
    try {
      Objects.requireNonNull(channel).basicPublish(EXCHANGE, send.key(), null, send.message());
      succeed(send);
    } catch (IOException | ShutdownSignalException e) {
      send.stored().completeExceptionally(link.explain(e));
    }
  }
}
