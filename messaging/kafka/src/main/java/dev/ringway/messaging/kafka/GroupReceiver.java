package dev.ringway.messaging.kafka;

import dev.ringway.messaging.spi.Delivery;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.HeldDeliveries;
import dev.ringway.messaging.spi.Receiver;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One member of a source's consumer group.
 *
 * <ul>
 *   <li>It polls Kafka however slow the handlers are, so they never cost it its place.
 *   <li>It gives a partition up only once that partition's running handlers have ended and their
 *       messages are committed, so a key never runs in two places and nothing is handled twice.
 * </ul>
 */
final class GroupReceiver implements Receiver, ConsumerRebalanceListener {
  private static final Logger log = LoggerFactory.getLogger(GroupReceiver.class);

  /** A crash repeats what was acknowledged within this time. */
  private static final Duration COMMIT_INTERVAL = Duration.ofMillis(100);

  /** If the broker misses it, the partitions move when the session runs out. */
  private static final Duration GOODBYE = Duration.ofSeconds(2);

  private final Clients clients;
  private final Destination source;
  private final HeldDeliveries held;
  private final Consumer<byte[], byte[]> consumer;
  private final Map<TopicPartition, OwnedPartition> owned = new HashMap<>();
  private final Deque<Delivery> fetched = new ArrayDeque<>();
  private long nextCommit = System.nanoTime();
  private boolean paused;
  private boolean closing;

  GroupReceiver(Clients clients, Destination source, HeldDeliveries held) {
    this.clients = clients;
    this.source = source;
    this.held = held;
    consumer = Clients.newConsumer(clients.settings().groupMember(source.qualifiedName()));
    consumer.subscribe(List.of(Topics.nameOf(source)), this);
  }

  @Override
  public List<Delivery> poll(int max, Duration wait) {
    clients.run(() -> exchange(max > 0 && fetched.isEmpty(), wait));
    List<Delivery> taken = new ArrayList<>(Math.min(max, fetched.size()));
    while (taken.size() < max && !fetched.isEmpty()) {
      taken.add(fetched.remove());
    }
    return taken;
  }

  private void exchange(boolean wantsMore, Duration wait) {
    boolean commitDue = System.nanoTime() - nextCommit >= 0;
    if (commitDue) {
      commitSoon();
    }
    if (wantsMore) {
      setPaused(false);
      accept(consumer.poll(wait.compareTo(COMMIT_INTERVAL) < 0 ? wait : COMMIT_INTERVAL));
    } else if (commitDue) {
      setPaused(true);
      accept(consumer.poll(Duration.ZERO));
    }
  }

  private void setPaused(boolean pause) {
    if (pause) {
      consumer.pause(consumer.assignment());
    } else if (paused) {
      consumer.resume(consumer.assignment());
    }
    paused = pause;
  }

  private void accept(ConsumerRecords<byte[], byte[]> records) {
    boolean started = false;
    for (TopicPartition id : records.partitions()) {
      List<ConsumerRecord<byte[], byte[]>> inOrder = records.records(id);
      OwnedPartition partition = Objects.requireNonNull(owned.get(id));
      if (!partition.follows(inOrder.get(0))) {
        drop(List.of(id));
        partition = new OwnedPartition(Progress.of(null));
        owned.put(id, partition);
      }
      for (ConsumerRecord<byte[], byte[]> record : inOrder) {
        Delivery delivery = partition.accept(record);
        if (delivery != null) {
          fetched.add(delivery);
        }
      }
      started |= partition.justStarted();
    }
    if (started) {
      commitSoon();
    }
  }

  private void commitSoon() {
    nextCommit = System.nanoTime() + COMMIT_INTERVAL.toNanos();
    Map<TopicPartition, OffsetAndMetadata> commits =
        commits(owned.keySet(), OwnedPartition::nextCommit);
    if (!commits.isEmpty()) {
      consumer.commitAsync(
          commits,
          (offsets, failure) -> {
            if (failure != null) {
              owned.values().forEach(OwnedPartition::commitFailed);
            }
          });
    }
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> ids) {
    if (ids.isEmpty()) {
      return;
    }
    Map<TopicPartition, OffsetAndMetadata> commits = consumer.committed(Set.copyOf(ids));
    ids.forEach(id -> owned.put(id, new OwnedPartition(Progress.of(commits.get(id)))));
    if (paused) {
      consumer.pause(ids);
    }
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> ids) {
    if (!closing && !held.release(from(ids), KafkaSettings.HANDOVER_PATIENCE)) {
      log.warn("A handler of {} is still running, and another consumer will repeat it", source);
    }
    try {
      commitLast(ids);
    } catch (KafkaException e) {
      warnOfRepeats(e);
    }
    drop(ids);
  }

  @Override
  public void onPartitionsLost(Collection<TopicPartition> ids) {
    drop(ids);
  }

  private void commitLast(Collection<TopicPartition> ids) {
    Map<TopicPartition, OffsetAndMetadata> commits = commits(ids, OwnedPartition::lastCommit);
    if (!commits.isEmpty()) {
      consumer.commitSync(commits);
    }
  }

  /** Kafka takes no commit from a member during a rebalance, so that has to be seen through. */
  private void commitBeforeLeaving() {
    long deadline = System.nanoTime() + clients.settings().timeout().toNanos();
    setPaused(true);
    while (true) {
      try {
        commitLast(owned.keySet());
        return;
      } catch (RebalanceInProgressException e) {
        if (System.nanoTime() - deadline >= 0) {
          throw e;
        }
        consumer.poll(COMMIT_INTERVAL);
      }
    }
  }

  private void warnOfRepeats(KafkaException cause) {
    log.warn("The last messages of {} may be handled again: {}", source, cause.getMessage());
  }

  private Map<TopicPartition, OffsetAndMetadata> commits(
      Collection<TopicPartition> ids, Function<OwnedPartition, @Nullable OffsetAndMetadata> which) {
    Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>();
    for (TopicPartition id : ids) {
      OwnedPartition partition = owned.get(id);
      OffsetAndMetadata commit = partition == null ? null : which.apply(partition);
      if (commit != null) {
        commits.put(id, commit);
      }
    }
    return commits;
  }

  private void drop(Collection<TopicPartition> ids) {
    Predicate<Delivery> theirs = from(ids);
    held.revoke(theirs);
    fetched.removeIf(theirs);
    ids.forEach(owned::remove);
  }

  private Predicate<Delivery> from(Collection<TopicPartition> ids) {
    List<OwnedPartition> partitions =
        ids.stream().map(owned::get).filter(Objects::nonNull).toList();
    return delivery -> partitions.stream().anyMatch(partition -> partition.owns(delivery));
  }

  @Override
  public void close() {
    closing = true;
    try {
      commitBeforeLeaving();
    } catch (KafkaException e) {
      warnOfRepeats(e);
    }
    owned.clear();
    clients.run(() -> consumer.close(CloseOptions.timeout(GOODBYE)));
  }
}
