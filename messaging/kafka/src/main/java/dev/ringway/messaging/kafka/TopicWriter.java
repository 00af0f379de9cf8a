package dev.ringway.messaging.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Outbound;
import dev.ringway.messaging.spi.PendingSend;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Sends to one topic. The idempotent producer keeps their order through its own retries. */
final class TopicWriter extends Outbound {
  private final Clients clients;
  private final Topics topics;
  private final Destination destination;
  private final String topic;
  private volatile boolean created;
  private int partitions;
  private int turn = ThreadLocalRandom.current().nextInt();

  TopicWriter(Clients clients, Topics topics, Destination destination, Executor threads) {
    super(threads);
    this.clients = clients;
    this.topics = topics;
    this.destination = destination;
    this.topic = Topics.nameOf(destination);
  }

  @Override
  protected void prepare() {
    if (!created) {
      partitions = clients.call(() -> topics.create(destination)).size();
      created = true;
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
  protected void write(PendingSend send) {
    String key = send.key();
    byte[] keyBytes = key == null ? null : key.getBytes(UTF_8);
    var record = new ProducerRecord<>(topic, partitionFor(key), keyBytes, send.message());
    try {
      clients.producer().send(record, (position, failure) -> finish(send, failure));
    } catch (KafkaException | IllegalStateException e) {
      finish(send, e);
    }
  }

  /** Returns null to have the producer choose by the key's hash. */
  private @Nullable Integer partitionFor(@Nullable String key) {
    if (destination.kind() == Destination.Kind.STORE) {
      return Stores.MESSAGES;
    }
    // Left to itself, the producer gives hundreds of keyless messages in a row to one consumer.
    return key == null ? Math.floorMod(turn++, partitions) : null;
  }

  private void finish(PendingSend send, @Nullable Exception failure) {
    if (failure == null) {
      succeed(send);
      return;
    }
    created = false;
    MessagingException explained = clients.explain(failure);
    report(explained);
    send.stored().completeExceptionally(explained);
  }
}
