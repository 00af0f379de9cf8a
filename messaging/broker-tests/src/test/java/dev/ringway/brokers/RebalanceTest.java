package dev.ringway.brokers;

import static dev.ringway.brokers.Waits.PATIENCE;
import static dev.ringway.brokers.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.RetryPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Partitions move between consumers. */
@SharesBroker
class RebalanceTest {
  private static final int KEYS = 64;

  private final String name = SharedBrokers.newName();

  @OnKafkaAndRabbit
  void eightConsumersComeAndGoWithoutReorderingOrRepeatingAMessage(BrokerKind kind) {
    Map<String, List<String>> handled = new ConcurrentHashMap<>();
    Set<Integer> working = ConcurrentHashMap.newKeySet();
    AtomicInteger waves = new AtomicInteger();
    try (Messaging messaging = connect(kind)) {
      MessageQueue<String> queue = messaging.queue(name, Codecs.text());
      List<MessageConsumer> consumers = new ArrayList<>();
      for (int size : new int[] {1, 3, 8, 2}) {
        while (consumers.size() < size) {
          int self = consumers.size();
          consumers.add(
              queue
                  .consumer()
                  .rate(300)
                  .start(
                      message -> {
                        handled
                            .computeIfAbsent(message.key(), key -> new CopyOnWriteArrayList<>())
                            .add(message.value());
                        working.add(self);
                      }));
        }
        sendWave(queue, waves);
        while (consumers.size() > size) {
          consumers.remove(0).close();
        }
        working.clear();
        Waits.awaitSlowly()
            .until(
                () -> {
                  sendWave(queue, waves);
                  return working.size() == size;
                });
      }
      await()
          .until(() -> handled.values().stream().mapToInt(List::size).sum() >= KEYS * waves.get());
    }

    List<String> inOrder = IntStream.range(0, waves.get()).mapToObj(Integer::toString).toList();
    assertThat(handled)
        .hasSize(KEYS)
        .allSatisfy((key, seen) -> assertThat(seen).isEqualTo(inOrder));
  }

  @OnKafkaAndRabbit
  void aPartitionStaysUntilItsRunningHandlerHasEnded(BrokerKind kind) {
    CountDownLatch slow = new CountDownLatch(1);
    AtomicInteger running = new AtomicInteger();
    List<String> byNewcomer = new CopyOnWriteArrayList<>();
    AtomicInteger waves = new AtomicInteger();
    try (Messaging messaging = connect(kind)) {
      MessageQueue<String> queue = messaging.queue(name, Codecs.text());
      sendWave(queue, waves);
      queue
          .consumer()
          .concurrency(KEYS)
          .start(
              message -> {
                running.incrementAndGet();
                slow.await();
              });
      try {
        await().until(() -> running.get() == KEYS);
        queue.consume(message -> byNewcomer.add(message.value()));
        sendWave(queue, waves);

        await().during(Duration.ofSeconds(2)).until(() -> running.get() == KEYS);
        assertThat(byNewcomer).isEmpty();
      } finally {
        slow.countDown();
      }

      Waits.awaitSlowly()
          .until(
              () -> {
                sendWave(queue, waves);
                return !byNewcomer.isEmpty();
              });
      assertThat(byNewcomer).doesNotContain("0");
    }
  }

  @OnKafkaAndRabbit
  void aSuccessorRepeatsNothingThatWasHandledBehindARetryingMessage(BrokerKind kind) {
    AtomicInteger handled = new AtomicInteger();
    List<String> bySuccessor = new CopyOnWriteArrayList<>();
    try (Messaging messaging = connect(kind)) {
      MessageQueue<String> queue = messaging.queue(name, Codecs.text());
      queue.send("stuck", "first").join();
      sendWave(queue, new AtomicInteger());
      queue.send("stuck", "second").join();
      try (MessageConsumer first =
          queue
              .consumer()
              .retry(new RetryPolicy(2, Duration.ofHours(1), Duration.ofHours(1)))
              .start(
                  message -> {
                    if (message.key().equals("stuck")) {
                      throw new IllegalStateException("not yet");
                    }
                    handled.incrementAndGet();
                  })) {
        await().until(() -> handled.get() == KEYS);
        Waits.awaitSlowly().until(() -> messaging.admin().status(name).depth() == 2);
      }

      queue.consume(message -> bySuccessor.add(message.value()));

      await().until(() -> bySuccessor.contains("second"));
      assertThat(bySuccessor).containsExactly("first", "second");
    }
  }

  private static Messaging connect(BrokerKind kind) {
    return Messaging.builder(SharedBrokers.of(kind).url()).timeout(PATIENCE).build();
  }

  /** Sends the wave's number under every key. */
  private static void sendWave(MessageQueue<String> queue, AtomicInteger waves) {
    String number = Integer.toString(waves.getAndIncrement());
    IntStream.range(0, KEYS)
        .mapToObj(key -> queue.send("key-" + key, number))
        .toList()
        .forEach(CompletableFuture::join);
  }
}
