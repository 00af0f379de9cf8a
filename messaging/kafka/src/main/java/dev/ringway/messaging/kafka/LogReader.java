package dev.ringway.messaging.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads stretches of partitions, outside any group. It connects only if there is one to read. */
final class LogReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);

  private final KafkaSettings settings;
  private @Nullable Consumer<byte[], byte[]> consumer;

  LogReader(KafkaSettings settings) {
    this.settings = settings;
  }

  /** Shows the records from {@code start} up to {@code end}, until the visitor returns false. */
  void read(
      TopicPartition partition,
      long start,
      long end,
      Predicate<ConsumerRecord<byte[], byte[]>> visitor) {
    if (start >= end) {
      return;
    }
    Consumer<byte[], byte[]> reader = connected();
    reader.assign(List.of(partition));
    reader.seek(partition, start);
    long lastProgress = System.nanoTime();
    while (reader.position(partition) < end) {
      for (ConsumerRecord<byte[], byte[]> record : reader.poll(POLL)) {
        if (record.offset() >= end || !visitor.test(record)) {
          return;
        }
        lastProgress = System.nanoTime();
      }
      if (System.nanoTime() - lastProgress > settings.timeout().toNanos()) {
        throw new TimeoutException("no records came from " + partition);
      }
    }
  }

  private Consumer<byte[], byte[]> connected() {
    if (consumer == null) {
      Map<String, Object> reader = settings.reader();
      // The client fetches ahead, and the next stretch would wait for that.
      reader.put("fetch.max.wait.ms", 1);
      consumer = Clients.newConsumer(reader);
    }
    return consumer;
  }

  @Override
  public void close() {
    if (consumer != null) {
      consumer.close();
    }
  }
}
