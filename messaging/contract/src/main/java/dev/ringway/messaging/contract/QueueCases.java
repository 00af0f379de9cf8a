package dev.ringway.messaging.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.MessageSource;
import dev.ringway.messaging.MessageTooLargeException;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingAdmin;
import dev.ringway.messaging.MessagingBuilder;
import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.messaging.QueueStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** Point to point. */
public interface QueueCases extends Cases {
  @Test
  default void aMessageWaitsForItsConsumerAndKeepsItsIdAndKey() {
    MessageQueue<String> queue = rig().queue();
    Instant before = Instant.now().minusMillis(1);
    String randomId = queue.send("ключ ' 🔑", "first").join();
    String ownId = queue.message("").key("ключ ' 🔑").id("order-7").send().join();

    Seen seen = new Seen();
    rig().queueOn(rig().connect(rig().builder())).consume(seen);

    assertThat(seen.awaitValues(2)).containsExactly("first", "");
    assertThat(ownId).isEqualTo("order-7");
    assertThat(seen.messages()).extracting(Message::id).containsExactly(randomId, ownId);
    Message<String> first = seen.messages().get(0);
    assertThat(first.key()).isEqualTo("ключ ' 🔑");
    assertThat(first.source()).isEqualTo(queue.name());
    assertThat(first.attempt()).isOne();
    assertThat(first.sentAt()).isBetween(before, Instant.now());
    rig().awaitEmpty(queue.name());
  }

  @Test
  default void competingConsumersHandleEachMessageOnce() {
    MessageQueue<String> queue = rig().queue();
    MessageQueue<String> elsewhere = rig().queueOn(rig().connect(rig().builder()));
    Seen seen = new Seen();
    queue.consumer().concurrency(2).start(seen);
    elsewhere.consume(seen);

    Rig.sendAll(
        Rig.numbers(0, 200), value -> (value.endsWith("0") ? elsewhere : queue).send(value));

    rig().awaitEmpty(queue.name());
    assertThat(seen.awaitValues(200)).containsExactlyInAnyOrderElementsOf(Rig.numbers(0, 200));
  }

  @Test
  default void theLargestMessagesPassAndALargerOneIsRefused() {
    MessageQueue<byte[]> queue = rig().messaging().queue(rig().name(), Codecs.bytes());
    byte[] largest = new byte[MessagingBuilder.DEFAULT_MAX_MESSAGE_BYTES];
    new Random(1).nextBytes(largest);
    queue.send(largest).join();
    queue.send(largest).join();
    assertThatThrownBy(() -> queue.send(new byte[largest.length + 1]).join())
        .isInstanceOf(MessageTooLargeException.class);

    queue.consume(
        message -> {
          throw new PermanentFailureException("intact: " + Arrays.equals(message.value(), largest));
        });

    for (DeadLetter letter : rig().awaitDeadLetters(queue.name(), 2)) {
      assertThat(letter.cause()).endsWith("intact: true");
      assertThat(Arrays.equals(letter.body(), largest)).isTrue();
    }
  }

  @Test
  default void aMessageIsAcknowledgedOnlyAfterItsHandlerReturnsAndByItself() {
    MessageQueue<String> queue = rig().queue();
    Messaging impatient = rig().connect(rig().builder().closeTimeout(Duration.ofMillis(100)));
    CountDownLatch gate = rig().gate();
    Seen first = new Seen();
    Rig.sendAll(List.of("stuck", "done"), queue::send);
    rig()
        .queueOn(impatient)
        .consumer()
        .concurrency(2)
        .start(
            message -> {
              first.handle(message);
              if (message.value().equals("stuck")) {
                gate.await();
              }
            });
    first.awaitValues(2);

    impatient.close();

    Seen second = new Seen();
    queue.consume(second);
    Rig.eventually(() -> assertThat(second.values()).contains("stuck"));
    rig().awaitEmpty(queue.name());
    if (acknowledgesOutOfOrder()) {
      assertThat(second.values()).containsExactly("stuck");
    }
  }

  /** A broker that keeps only an offset repeats what was finished behind an unfinished message. */
  default boolean acknowledgesOutOfOrder() {
    return true;
  }

  @Test
  default void closingFinishesTheRunningHandlerAndLeavesTheRest() {
    MessageQueue<String> queue = rig().queue();
    Rig.sendAll(Rig.numbers(0, 20), value -> queue.send("key", value));
    CountDownLatch gate = rig().gate();
    Seen seen = new Seen();
    MessageConsumer consumer =
        queue.consume(
            message -> {
              seen.handle(message);
              gate.await();
            });
    seen.awaitValues(1);

    Thread closer = new Thread(consumer::close);
    closer.start();
    Rig.eventually(() -> assertThat(closer.getState()).isEqualTo(Thread.State.TIMED_WAITING));
    gate.countDown();
    Rig.eventually(() -> assertThat(closer.isAlive()).isFalse());

    queue.consume(seen);
    assertThat(seen.awaitValues(20)).isEqualTo(Rig.numbers(0, 20));
  }

  @Test
  default void closingWaitsForTheSendsUnderWay() {
    Messaging producer = rig().connect(rig().builder());
    MessageQueue<String> queue = rig().queueOn(producer);
    List<CompletableFuture<String>> sends = Rig.numbers(0, 50).stream().map(queue::send).toList();

    producer.close();

    sends.forEach(CompletableFuture::join);
    Rig.eventually(() -> assertThat(rig().admin().status(queue.name()).depth()).isEqualTo(50));
    assertThatThrownBy(() -> queue.send("late").join()).hasMessageContaining("closed");
  }

  @Test
  default void statusShowsQueuesAndSubscriptionsWithDepthAndAge() {
    MessageQueue<String> queue = rig().queue();
    MessageSource<String> subscription = rig().topic().subscription("audit");
    subscription.create();
    Rig.sendAll(Rig.numbers(0, 3), queue::send);
    rig().topic().send("event").join();
    MessagingAdmin admin = rig().connect(rig().builder()).admin();

    admin.ping();
    Rig.eventually(() -> assertThat(admin.status(queue.name()).depth()).isEqualTo(3));
    Rig.eventually(() -> assertThat(admin.status(subscription.name()).depth()).isOne());
    if (!showsAgeWithoutAConsumer()) {
      CountDownLatch gate = rig().gate();
      queue.consume(message -> gate.await());
    }
    Rig.eventually(
        () ->
            assertThat(admin.status(queue.name()).oldestAge()).isPositive().isLessThan(Rig.NEVER));
    assertThat(admin.status("unknown")).isEqualTo(new QueueStatus("unknown", 0, Duration.ZERO, 0));
    assertThat(admin.deadLetters("unknown", 1)).isEmpty();
    assertThat(admin.replay("unknown")).isZero();
    assertThat(admin.status())
        .extracting(QueueStatus::name)
        .contains(queue.name(), subscription.name())
        .doesNotContain("unknown");
  }

  /** Some brokers show a message only by delivering it. */
  default boolean showsAgeWithoutAConsumer() {
    return true;
  }
}
