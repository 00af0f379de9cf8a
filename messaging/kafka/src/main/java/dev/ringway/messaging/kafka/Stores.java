package dev.ringway.messaging.kafka;

import static dev.ringway.messaging.kafka.Clients.await;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.messaging.spi.Backlog;
import dev.ringway.messaging.spi.Destination;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Lists from which any message can be removed, although Kafka deletes only the start of a log.
 *
 * <p>A store's first partition holds its messages. Each record of the second names offsets that are
 * removed, as {@code ringway1;FIRST_OPEN;RUNS}. A removal writes all that it knows, and then
 * deletes the records that it has read, so removals may overlap or crash without losing a message.
 */
final class Stores {
  static final int PARTITIONS = 2;
  static final int MESSAGES = 0;

  private static final int REMOVALS = 1;
  private static final String FORMAT = "ringway1";

  private final Clients clients;
  private final Topics topics;

  Stores(Clients clients, Topics topics) {
    this.clients = clients;
    this.topics = topics;
  }

  void browse(Destination store, Predicate<byte[]> visitor) {
    try (Snapshot now = new Snapshot(store)) {
      now.readMessages(record -> visitor.test(record.value()));
    }
  }

  Backlog backlog(Destination store) {
    try (Snapshot now = new Snapshot(store)) {
      return new Backlog(now.count(), null);
    }
  }

  void remove(Destination store, Predicate<byte[]> which) {
    try (Snapshot now = new Snapshot(store)) {
      long before = now.count();
      now.readMessages(
          record -> {
            if (which.test(record.value())) {
              now.removed.add(record.offset());
            }
            return true;
          });
      if (now.count() < before) {
        now.saveRemovals();
      }
    }
  }

  private final class Snapshot implements AutoCloseable {
    private final LogReader reader = new LogReader(clients.settings());
    private final DoneOffsets removed = new DoneOffsets(0);
    private final Map<TopicPartition, Long> ends = new HashMap<>();
    private final TopicPartition messages;
    private final TopicPartition removals;

    Snapshot(Destination store) {
      messages = new TopicPartition(Topics.nameOf(store), MESSAGES);
      removals = new TopicPartition(Topics.nameOf(store), REMOVALS);
      List<TopicPartition> partitions = topics.partitionsOf(store);
      if (partitions.isEmpty()) {
        return;
      }
      Map<TopicPartition, Long> starts = topics.starts(partitions);
      ends.putAll(topics.ends(partitions));
      removed.addRange(0, starts.getOrDefault(messages, 0L));
      try {
        if (count() > 0) {
          reader.read(removals, starts.getOrDefault(removals, 0L), endOf(removals), this::apply);
        }
      } catch (RuntimeException e) {
        close();
        throw e;
      }
    }

    long count() {
      return removed.countOpen(endOf(messages));
    }

    void readMessages(Predicate<ConsumerRecord<byte[], byte[]>> visitor) {
      reader.read(
          messages,
          removed.firstOpen(),
          endOf(messages),
          record -> removed.contains(record.offset()) || visitor.test(record));
    }

    void saveRemovals() {
      String text =
          FORMAT + ";" + removed.firstOpen() + ";" + removed.encodeRuns(Integer.MAX_VALUE);
      byte[] value = text.getBytes(US_ASCII);
      await(clients.producer().send(new ProducerRecord<>(removals.topic(), REMOVALS, null, value)));
      Map<TopicPartition, RecordsToDelete> obsolete =
          Map.of(
              messages, RecordsToDelete.beforeOffset(removed.firstOpen()),
              removals, RecordsToDelete.beforeOffset(endOf(removals)));
      await(clients.admin().deleteRecords(obsolete).all());
    }

    private boolean apply(ConsumerRecord<byte[], byte[]> removal) {
      String[] fields = new String(removal.value(), US_ASCII).split(";", -1);
      if (fields.length != 3 || !fields[0].equals(FORMAT)) {
        throw new KafkaException(removals + " has a record that this version cannot read");
      }
      long firstOpen = Long.parseLong(fields[1]);
      removed.addRange(0, firstOpen);
      removed.addRuns(firstOpen, fields[2]);
      return true;
    }

    private long endOf(TopicPartition partition) {
      return ends.getOrDefault(partition, 0L);
    }

    @Override
    public void close() {
      reader.close();
    }
  }
}
