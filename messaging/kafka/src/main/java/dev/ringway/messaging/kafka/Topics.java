package dev.ringway.messaging.kafka;

import static dev.ringway.messaging.kafka.Clients.await;
import static java.util.stream.Collectors.toMap;

import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Destination.Kind;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Creates and inspects the topics behind destinations.
 *
 * <p>A subscription is a consumer group, and an empty topic of the same name. Kafka forgets a group
 * that has been idle for a week; the topic stays, and keeps its events from being trimmed.
 */
final class Topics {
  private static final String REPLIES = "ringway.replies";
  private static final Duration REPLY_RETENTION = Duration.ofMinutes(10);
  private static final int USUAL_REPLICAS = 3;
  private static final Duration METADATA_PAUSE = Duration.ofMillis(20);

  /** Trimming frees whole segments, so they are smaller than Kafka's 1 GiB. */
  private static final int SEGMENT_BYTES = 64 << 20;

  private final Clients clients;

  Topics(Clients clients) {
    this.clients = clients;
  }

  /** Returns the topic that holds the destination's messages. */
  static String nameOf(Destination destination) {
    return switch (destination.kind()) {
      case QUEUE, TOPIC -> destination.qualifiedName();
      case STORE -> Destination.store(unambiguous(destination.name())).qualifiedName();
      case SUBSCRIPTION -> Destination.topic(destination.name()).qualifiedName();
      case REPLIES -> REPLIES;
    };
  }

  /**
   * Kafka refuses a topic that differs from another only in dots and underscores, as the stores of
   * the queue {@code a_b} and the subscription {@code a/b} would. The topic's length tells them
   * apart.
   */
  private static String unambiguous(String store) {
    String[] parts = store.split("\\.", -1);
    return parts.length == 3
        ? "%s-%d.%s.%s".formatted(parts[0], parts[1].length(), parts[1], parts[2])
        : store;
  }

  /** Creates what is missing, and returns the partitions that hold the messages. */
  List<TopicPartition> create(Destination destination) {
    int count =
        destination.kind() == Kind.STORE ? Stores.PARTITIONS : clients.settings().partitions();
    List<TopicPartition> partitions = create(nameOf(destination), count);
    if (destination.kind() == Kind.SUBSCRIPTION) {
      subscribe(destination.qualifiedName(), partitions);
    }
    return partitions;
  }

  /** Returns the partitions that hold the destination's messages: none if it does not exist. */
  List<TopicPartition> partitionsOf(Destination destination) {
    boolean absent =
        destination.kind() == Kind.SUBSCRIPTION && find(destination.qualifiedName()).isEmpty();
    return absent ? List.of() : find(nameOf(destination));
  }

  /** Returns the queues and subscriptions. */
  List<Destination> sources() {
    return await(clients.admin().listTopics().names()).stream()
        .flatMap(name -> Destination.ofQualifiedName(name).stream())
        .filter(found -> found.kind() == Kind.QUEUE || found.kind() == Kind.SUBSCRIPTION)
        .toList();
  }

  Map<TopicPartition, Long> starts(Collection<TopicPartition> partitions) {
    return offsets(partitions, OffsetSpec.earliest());
  }

  Map<TopicPartition, Long> ends(Collection<TopicPartition> partitions) {
    return offsets(partitions, OffsetSpec.latest());
  }

  /** Returns the commits of a queue's or subscription's group. A partition may have none. */
  Map<TopicPartition, OffsetAndMetadata> commits(Destination source) {
    var request = clients.admin().listConsumerGroupOffsets(source.qualifiedName());
    Map<TopicPartition, OffsetAndMetadata> commits =
        new HashMap<>(await(request.partitionsToOffsetAndMetadata()));
    commits.values().removeIf(Objects::isNull);
    return commits;
  }

  private Map<TopicPartition, Long> offsets(Collection<TopicPartition> all, OffsetSpec which) {
    var request = all.stream().collect(toMap(partition -> partition, partition -> which));
    return whenKnown(() -> await(clients.admin().listOffsets(request).all())).entrySet().stream()
        .collect(toMap(Map.Entry::getKey, answer -> answer.getValue().offset()));
  }

  private void subscribe(String group, List<TopicPartition> partitions) {
    // Read first, so that a rival who finishes meanwhile is not moved past its first events.
    Map<TopicPartition, Long> ends = ends(partitions);
    if (find(group).isEmpty()) {
      Map<TopicPartition, OffsetAndMetadata> start = new HashMap<>();
      ends.forEach((partition, end) -> start.put(partition, new OffsetAndMetadata(end)));
      try {
        whenKnown(() -> await(clients.admin().alterConsumerGroupOffsets(group, start).all()));
      } catch (UnknownMemberIdException groupHasMembers) {
        // The rival is consuming already.
      }
      create(group, 1);
    }
  }

  private List<TopicPartition> create(String topic, int count) {
    // Looking first lets an application run without the right to create topics.
    List<TopicPartition> found = find(topic);
    if (!found.isEmpty()) {
      return found;
    }
    int replicas = clients.settings().replicas().orElseGet(this::usualReplicas);
    NewTopic wanted = new NewTopic(topic, count, (short) replicas).configs(config(topic, replicas));
    try {
      await(clients.admin().createTopics(List.of(wanted)).all());
    } catch (TopicExistsException byARival) {
      // Its partitions count, whatever their number.
    }
    return whenKnown(() -> describe(topic));
  }

  private int usualReplicas() {
    return Math.min(USUAL_REPLICAS, await(clients.admin().describeCluster().nodes()).size());
  }

  private static Map<String, String> config(String topic, int replicas) {
    Map<String, String> config = new HashMap<>();
    config.put("cleanup.policy", "delete");
    config.put("max.message.bytes", "" + KafkaSettings.MAX_RECORD_BYTES);
    config.put("segment.bytes", "" + SEGMENT_BYTES);
    if (topic.equals(REPLIES)) {
      config.put("retention.ms", "" + REPLY_RETENTION.toMillis());
      config.put("min.insync.replicas", "1");
      return config;
    }
    config.put("retention.ms", "-1");
    config.put("retention.bytes", "-1");
    config.put("unclean.leader.election.enable", "false");
    int copies = Math.max(1, replicas - 1);
    config.put("min.insync.replicas", "" + copies);
    if (copies == 1) {
      // Kafka confirms from memory and counts on other copies. Without one, only the disk will do.
      config.put("flush.messages", "1");
    }
    return config;
  }

  private List<TopicPartition> find(String topic) {
    try {
      return describe(topic);
    } catch (UnknownTopicOrPartitionException absent) {
      return List.of();
    }
  }

  private List<TopicPartition> describe(String topic) {
    var described = await(clients.admin().describeTopics(List.of(topic)).allTopicNames());
    int count = Objects.requireNonNull(described.get(topic)).partitions().size();
    return IntStream.range(0, count).mapToObj(index -> new TopicPartition(topic, index)).toList();
  }

  /** Repeats a request while a broker has yet to learn of a new topic. */
  private <T> T whenKnown(Supplier<T> request) {
    long deadline = System.nanoTime() + clients.settings().timeout().toNanos();
    while (true) {
      try {
        return request.get();
      } catch (UnknownTopicOrPartitionException e) {
        if (System.nanoTime() - deadline >= 0) {
          throw e;
        }
        LockSupport.parkNanos(METADATA_PAUSE.toNanos());
      }
    }
  }
}
