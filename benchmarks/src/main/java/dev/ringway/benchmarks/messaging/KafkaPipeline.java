package dev.ringway.benchmarks.messaging;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Kafka's own clients, on a topic that is set up like Ringway's. */
final class KafkaPipeline implements Pipeline {
  private static final String TOPIC = "peer";

  private final Tally tally;
  private final Producer<byte[], byte[]> producer;
  private final Semaphore window = new Semaphore(IN_FLIGHT);
  private final Thread consuming;
  private volatile boolean closed;

  KafkaPipeline(String address, Tally tally) throws ExecutionException, InterruptedException {
    this.tally = tally;
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
      NewTopic topic = new NewTopic(TOPIC, 8, (short) 1).configs(Map.of("flush.messages", "1"));
      admin.createTopics(List.of(topic)).all().get();
    }
    Map<String, Object> sending =
        Map.of(
            "bootstrap.servers", address, "acks", "all", "linger.ms", 1, "batch.size", 256 << 10);
    producer = new KafkaProducer<>(sending, new ByteArraySerializer(), new ByteArraySerializer());
    Map<String, Object> receiving =
        Map.of(
            "bootstrap.servers", address,
            "group.id", TOPIC,
            "auto.offset.reset", "earliest",
            "auto.commit.interval.ms", 100,
            "max.poll.records", IN_FLIGHT);
    Consumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(receiving, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    consumer.subscribe(List.of(TOPIC));
    // Each partition has to have its leader before the first batches, or they may be reordered.
    while (consumer.assignment().isEmpty()) {
      consumer.poll(Duration.ofMillis(50));
    }
    consumer.endOffsets(consumer.assignment());
    consuming = new Thread(() -> consume(consumer), "kafka-peer");
    consuming.start();
  }

  /** Automatic commits cover only what an earlier poll returned, and so what is handled. */
  private void consume(Consumer<byte[], byte[]> consumer) {
    try (consumer) {
      while (!closed) {
        ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofMillis(100));
        records.forEach(record -> tally.handle(record.value()));
      }
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
  public void sendWhile(BooleanSupplier goOn) throws InterruptedException {
    while (goOn.getAsBoolean()) {
      window.acquire();
      producer.send(
          new ProducerRecord<>(TOPIC, tally.next()),
          (position, failure) -> {
            window.release();
            if (failure != null) {
              tally.fail(failure);
            }
          });
    }
    producer.flush();
  }

  @Override
  public void close() throws InterruptedException {
    closed = true;
    producer.close();
    consuming.join();
  }
}
