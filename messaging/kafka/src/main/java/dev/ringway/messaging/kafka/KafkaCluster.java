package dev.ringway.messaging.kafka;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Backlog;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.Daemons;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Destination.Kind;
import dev.ringway.messaging.spi.HeldDeliveries;
import dev.ringway.messaging.spi.Receiver;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A connection to a Kafka cluster. */
final class KafkaCluster implements Broker {
  private static final int TRIM_SECONDS = 30;
  private static final Destination ALL_REPLIES = Destination.replies("");

  private final Clients clients;
  private final Topics topics;
  private final Stores stores;
  private final Trimmer trimmer;
  private final Map<Destination, TopicWriter> writers = new ConcurrentHashMap<>();
  private final ExecutorService writing =
      Executors.newCachedThreadPool(Daemons.named("ringway-kafka-send"));
  private final ScheduledExecutorService trimming =
      Executors.newSingleThreadScheduledExecutor(Daemons.named("ringway-kafka-trim"));

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the executor is shut down.
  KafkaCluster(KafkaSettings settings) {
    clients = new Clients(settings);
    topics = new Topics(clients);
    stores = new Stores(clients, topics);
    trimmer = new Trimmer(clients, topics);
    trimming.scheduleWithFixedDelay(trimmer, TRIM_SECONDS, TRIM_SECONDS, SECONDS);
  }

  @Override
  public void create(Destination destination) {
    clients.run(() -> topics.create(destination));
  }

  @Override
  public CompletableFuture<Void> send(
      Destination destination, @Nullable String key, byte[] message, long deadline) {
    if (destination.kind() == Kind.REPLIES) {
      return writerFor(ALL_REPLIES).send(destination.name(), message, deadline);
    }
    return writerFor(destination).send(key, message, deadline);
  }

  private TopicWriter writerFor(Destination destination) {
    return writers.computeIfAbsent(destination, this::newWriter);
  }

  private TopicWriter newWriter(Destination destination) {
    trimmer.watch(destination);
    return new TopicWriter(clients, topics, destination, writing);
  }

  @Override
  public Optional<MessagingException> sendProblem(Destination destination) {
    return Optional.ofNullable(writers.get(destination)).flatMap(TopicWriter::problem);
  }

  @Override
  public Receiver receive(Destination source, HeldDeliveries held) {
    trimmer.watch(source);
    return clients.call(
        () ->
            source.kind() == Kind.REPLIES
                ? new ReplyReceiver(clients, topics, source)
                : new GroupReceiver(clients, source, held));
  }

  @Override
  public void browse(Destination store, Predicate<byte[]> visitor) {
    clients.run(() -> stores.browse(store, visitor));
  }

  @Override
  public void remove(Destination store, Predicate<byte[]> which) {
    clients.run(() -> stores.remove(store, which));
  }

  @Override
  public Backlog backlog(Destination destination) {
    return clients.call(
        () -> destination.kind() == Kind.STORE ? stores.backlog(destination) : lag(destination));
  }

  private Backlog lag(Destination source) {
    List<TopicPartition> partitions = topics.partitionsOf(source);
    if (partitions.isEmpty()) {
      return Backlog.EMPTY;
    }
    Map<TopicPartition, OffsetAndMetadata> commits = topics.commits(source);
    Map<TopicPartition, Long> starts = topics.starts(partitions);
    Map<TopicPartition, Long> ends = topics.ends(partitions);
    long depth = 0;
    List<Instant> firstOpen = new ArrayList<>();
    try (LogReader reader = new LogReader(clients.settings())) {
      for (TopicPartition partition : partitions) {
        DoneOffsets done = Progress.of(commits.get(partition)).done();
        done.addRange(0, starts.getOrDefault(partition, 0L));
        long end = ends.getOrDefault(partition, 0L);
        depth += done.countOpen(end);
        reader.read(
            partition,
            done.firstOpen(),
            Math.min(end, done.firstOpen() + 1),
            record -> firstOpen.add(Instant.ofEpochMilli(record.timestamp())));
      }
    }
    return new Backlog(depth, firstOpen.stream().min(Comparator.naturalOrder()).orElse(null));
  }

  @Override
  public List<Destination> sources() {
    return clients.call(topics::sources);
  }

  @Override
  public void close() {
    trimming.shutdownNow();
    writing.shutdownNow();
    clients.close();
  }
}
