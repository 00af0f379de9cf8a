package dev.ringway.messaging.kafka;

import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Destination.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes the messages that a queue, or every subscription of a topic, has handled. It stands in
 * for Kafka's retention, which would delete unhandled ones too.
 */
final class Trimmer implements Runnable {
  private static final Logger log = LoggerFactory.getLogger(Trimmer.class);

  private final Clients clients;
  private final Topics topics;
  private final Set<Destination> watched = ConcurrentHashMap.newKeySet();
  private final Map<TopicPartition, Long> lastEnds = new HashMap<>();
  private boolean failing;

  Trimmer(Clients clients, Topics topics) {
    this.clients = clients;
    this.topics = topics;
  }

  void watch(Destination used) {
    if (used.kind() == Kind.QUEUE || used.kind() == Kind.TOPIC) {
      watched.add(used);
    } else if (used.kind() == Kind.SUBSCRIPTION) {
      watched.add(Destination.topic(used.name()));
    }
  }

  @Override
  public void run() {
    boolean failed = false;
    for (Destination target : watched) {
      try {
        trim(target);
      } catch (KafkaException e) {
        if (!failing && !Thread.currentThread().isInterrupted()) {
          log.warn("Cannot delete the handled messages of {}: {}", target, e.getMessage());
        }
        failed = true;
      }
    }
    failing = failed;
  }

  private void trim(Destination target) {
    List<TopicPartition> partitions = topics.partitionsOf(target);

    Map<TopicPartition, Long> limits = new HashMap<>(topics.ends(partitions));
    if (target.kind() == Kind.TOPIC) {
      // A broker lists a new subscription only once it has heard of it, so events stay for a round.
      limits.replaceAll(
          (partition, end) ->
              Math.min(end, Objects.requireNonNullElse(lastEnds.put(partition, end), 0L)));
    }
    for (Destination source : sourcesOf(target)) {
      Map<TopicPartition, OffsetAndMetadata> commits = topics.commits(source);
      Map<TopicPartition, Long> ends = topics.ends(partitions);
      limits.replaceAll(
          (partition, limit) -> {
            OffsetAndMetadata commit = commits.get(partition);
            // One beyond the end is about a log that is gone, and says nothing of this one.
            if (commit == null || commit.offset() > ends.getOrDefault(partition, 0L)) {
              return 0L;
            }
            return Math.min(limit, commit.offset());
          });
    }
    Map<TopicPartition, RecordsToDelete> handled = new HashMap<>();
    topics
        .starts(partitions)
        .forEach(
            (partition, start) -> {
              long limit = limits.getOrDefault(partition, 0L);
              if (limit > start) {
                handled.put(partition, RecordsToDelete.beforeOffset(limit));
              }
            });
    if (!handled.isEmpty()) {
      Clients.await(clients.admin().deleteRecords(handled).all());
    }
  }

  private List<Destination> sourcesOf(Destination target) {
    if (target.kind() == Kind.QUEUE) {
      return List.of(target);
    }
    // The list silently leaves out what this login may not see. Asking for a name does not.
    List<TopicPartition> unused =
        topics.partitionsOf(Destination.subscription(target.name(), "no.such.name"));
    return topics.sources().stream()
        .filter(source -> source.kind() == Kind.SUBSCRIPTION && source.name().equals(target.name()))
        .toList();
  }
}
