package dev.ringway.messaging.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageHandler;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.RetryPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Order per key. */
public interface OrderCases extends Cases {
  @Test
  default void orderHoldsAmongCompetingConsumersAndAcrossRetries() {
    MessageQueue<String> queue = rig().queue();
    OrderChecker order = new OrderChecker(/* allowsRepeats= */ false);
    MessageHandler<String> flaky =
        order.around(
            message -> {
              if (message.attempt() == 1 && message.value().endsWith("3")) {
                throw new IOException("try again");
              }
            });
    queue.consumer().concurrency(4).retry(Rig.quickRetries(3)).start(flaky);
    queue.consumer().concurrency(4).retry(Rig.quickRetries(3)).start(flaky);

    OrderChecker.send(queue, 10, 0, 20);

    order.awaitDone(200);
  }

  @Test
  default void orderHoldsWhileConsumersJoinAndLeave() {
    MessageQueue<String> queue = rig().queue();
    OrderChecker.send(queue, 6, 0, 50);
    OrderChecker order = new OrderChecker(/* allowsRepeats= */ false);
    Supplier<MessageConsumer> start =
        () -> queue.consumer().concurrency(2).rate(100).start(order.around(message -> {}));

    // The first takes much and gives it back. The second then gives back the head of that.
    MessageConsumer first = start.get();
    order.awaitDone(80);
    first.close();
    MessageConsumer second = start.get();
    order.awaitDone(order.done() + 1);
    second.close();
    MessageConsumer third = start.get();
    MessageConsumer fourth = start.get();
    order.awaitDone(Math.min(300, order.done() + 30));
    third.close();

    order.awaitDone(300);
    fourth.close();
  }

  @Test
  default void aConsumerThatJoinsGetsKeysThatAnotherHad() {
    MessageQueue<String> queue = rig().queue();
    OrderChecker order = new OrderChecker(/* allowsRepeats= */ false);
    queue.consume(order.around(message -> {}));
    OrderChecker.send(queue, 16, 0, 1);
    order.awaitDone(16);

    Seen joiner = new Seen();
    queue.consume(order.around(joiner));

    AtomicInteger round = new AtomicInteger(1);
    Rig.eventually(
        () -> {
          OrderChecker.send(queue, 16, round.get(), round.incrementAndGet());
          assertThat(joiner.values()).isNotEmpty();
        });
    order.awaitDone(16 * round.get());
  }

  @Test
  default void aKeyInBackOffHoldsUpNoOtherKey() {
    MessageQueue<String> queue = rig().queue();
    int behind = messagesBehindAStuckKey();
    Rig.sendAll(Rig.numbers(0, behind), value -> queue.send("stuck", value));
    Rig.sendAll(Rig.numbers(0, 30), value -> queue.send("other" + value, value));
    AtomicBoolean mended = new AtomicBoolean();
    Seen seen = new Seen();
    queue
        .consumer()
        .retry(new RetryPolicy(Integer.MAX_VALUE, Duration.ofMillis(200), Duration.ofMillis(200)))
        .start(
            message -> {
              if (!mended.get() && "stuck".equals(message.key()) && message.value().equals("0")) {
                throw new IOException("not yet");
              }
              seen.handle(message);
            });

    seen.awaitValues(30);
    assertThat(seen.valuesOf("stuck")).isEmpty();

    mended.set(true);
    seen.awaitValues(30 + behind);
    assertThat(seen.valuesOf("stuck")).isEqualTo(Rig.numbers(0, behind));
  }

  /** More than any broker's usual prefetch. */
  default int messagesBehindAStuckKey() {
    return 1200;
  }
}
