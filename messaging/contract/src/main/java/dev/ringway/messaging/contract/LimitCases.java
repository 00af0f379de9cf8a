package dev.ringway.messaging.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.BatchHandler;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageQueue;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** What flattens a peak. */
public interface LimitCases extends Cases {
  @Test
  default void aConsumerReachesItsConcurrencyAndNeverPassesIt() {
    MessageQueue<String> queue = rig().queue();
    CountDownLatch gate = rig().gate();
    AtomicInteger running = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    Seen seen = new Seen();
    queue
        .consumer()
        .concurrency(3)
        .start(
            message -> {
              most.accumulateAndGet(running.incrementAndGet(), Math::max);
              gate.await();
              running.decrementAndGet();
              seen.handle(message);
            });

    // The stuck handlers do not hold the producer up.
    Rig.sendAll(Rig.numbers(0, 40), queue::send);
    Rig.eventually(() -> assertThat(running).hasValue(3));
    assertThat(rig().stats().held()).isEqualTo(3);
    assertThat(rig().stats().oldestHeldAge()).isPositive();
    gate.countDown();

    seen.awaitValues(40);
    assertThat(most).hasValue(3);
  }

  @Test
  default void aBurstIsHandledNoFasterThanTheRate() {
    MessageQueue<String> queue = rig().queue();
    Rig.sendAll(Rig.numbers(0, 41), queue::send);
    AtomicLong lastAt = new AtomicLong();
    Seen seen = new Seen();
    long start = System.nanoTime();

    queue
        .consumer()
        .concurrency(4)
        .rate(20)
        .start(
            message -> {
              lastAt.set(System.nanoTime());
              seen.handle(message);
            });

    seen.awaitValues(41);
    assertThat(Duration.ofNanos(lastAt.get() - start)).isGreaterThan(Duration.ofMillis(1990));
  }

  @Test
  default void batchesFillUpInOrderAndAPartOfOneDoesNotWaitForEver() {
    MessageQueue<String> queue = rig().queue();
    List<List<String>> batches = new CopyOnWriteArrayList<>();
    BatchHandler<String> keep = batch -> batches.add(batch.stream().map(Message::value).toList());
    Rig.sendAll(Rig.numbers(0, 23), value -> queue.send("key", value));

    try (MessageConsumer full = queue.consumer().concurrency(2).startBatches(10, Rig.NEVER, keep)) {
      Rig.eventually(
          () -> assertThat(batches).containsExactly(Rig.numbers(0, 10), Rig.numbers(10, 20)));
    }
    queue.consumer().startBatches(10, Duration.ofMillis(50), keep);

    Rig.eventually(
        () -> assertThat(batches.stream().flatMap(List::stream)).isEqualTo(Rig.numbers(0, 23)));
  }

  @Test
  default void aSlowConsumerLeavesTheBacklogToAnother() {
    MessageQueue<String> queue = rig().queue();
    Rig.sendAll(Rig.numbers(0, 80), queue::send);
    Seen slow = new Seen();
    Seen fast = new Seen();
    queue.consumer().rate(0.001).start(slow);
    slow.awaitValues(1);

    queue.consume(fast);

    fast.awaitValues(80 - mostThatASlowConsumerKeeps(80));
    assertThat(slow.values()).hasSize(1);
  }

  /**
   * It takes two messages before it shows itself slow, and a prefetch is at most three times what
   * was taken, rounded up. On a broker with partitions, it keeps its share of those.
   */
  default int mostThatASlowConsumerKeeps(int backlog) {
    return 2 + 3 * 2 + 1;
  }
}
