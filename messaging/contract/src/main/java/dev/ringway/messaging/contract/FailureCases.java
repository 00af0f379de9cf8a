package dev.ringway.messaging.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.MessagingAdmin;
import dev.ringway.messaging.MessagingStats;
import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.messaging.RetryPolicy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Retries and dead letters. */
public interface FailureCases extends Cases {
  @Test
  default void aHandlerThatAlwaysThrowsGetsSpacedRetriesThenADeadLetterWithTheCause() {
    MessageQueue<String> queue = rig().queue();
    List<Long> triedAt = new CopyOnWriteArrayList<>();
    Seen tries = new Seen();
    Seen good = new Seen();
    queue
        .consumer()
        .retry(new RetryPolicy(3, Duration.ofMillis(100), Duration.ofSeconds(1)))
        .start(
            message -> {
              if (message.value().equals("bad")) {
                triedAt.add(System.nanoTime());
                tries.handle(message);
                throw new IllegalStateException("no stock");
              }
              good.handle(message);
            });

    String id = queue.send("key", "bad").join();
    queue.send("key", "good").join();

    assertThat(good.awaitValues(1)).containsExactly("good");
    assertThat(tries.messages()).extracting(Message::attempt).containsExactly(1, 2, 3);
    assertThat(tries.messages())
        .extracting(Message::lastAttempt)
        .containsExactly(false, false, true);
    assertThat(Duration.ofNanos(triedAt.get(1) - triedAt.get(0)).toMillis())
        .isGreaterThanOrEqualTo(100);
    assertThat(Duration.ofNanos(triedAt.get(2) - triedAt.get(1)).toMillis())
        .isGreaterThanOrEqualTo(200);
    DeadLetter letter = rig().awaitDeadLetters(queue.name(), 1).get(0);
    assertThat(letter.id()).isEqualTo(id);
    assertThat(letter.key()).isEqualTo("key");
    assertThat(letter.attempts()).isEqualTo(3);
    assertThat(letter.cause()).isEqualTo("java.lang.IllegalStateException: no stock");
    assertThat(letter.stackTrace()).contains("FailureCases");
    assertThat(letter.body()).asString(UTF_8).isEqualTo("bad");
    rig().awaitEmpty(queue.name());
    assertThat(rig().stats())
        .isEqualTo(new MessagingStats(queue.name(), 2, 0, 1, 3, 1, 0, Duration.ZERO));
  }

  @Test
  default void aMessageThatCannotBeDecodedIsADeadLetterAtOnce() {
    Seen seen = new Seen();
    rig().queue().consumer().retry(new RetryPolicy(5, Rig.NEVER, Rig.NEVER)).start(seen);

    rig().messaging().queue(rig().name(), Codecs.bytes()).send("key", new byte[] {-1}).join();
    rig().queue().send("key", "readable").join();

    assertThat(seen.awaitValues(1)).containsExactly("readable");
    DeadLetter letter = rig().awaitDeadLetters(rig().name(), 1).get(0);
    assertThat(letter.cause()).contains("cannot decode", "not UTF-8");
    assertThat(letter.attempts()).isZero();
    assertThat(letter.body()).containsExactly(-1);
  }

  @Test
  default void anotherProcessReplaysAndDiscardsDeadLetters() {
    MessageQueue<String> queue = rig().queue();
    MessageConsumer broken =
        queue.consume(
            message -> {
              throw new PermanentFailureException("broken");
            });
    Rig.sendAll(Rig.numbers(0, 5), value -> queue.message(value).key("key").id(value).send());
    rig().awaitDeadLetters(queue.name(), 5);
    rig().awaitEmpty(queue.name());
    broken.close();
    MessagingAdmin admin = rig().connect(rig().builder()).admin();
    Seen seen = new Seen();
    queue.consume(seen);

    assertThat(admin.deadLetters(queue.name(), 2))
        .extracting(DeadLetter::id)
        .containsExactly("0", "1");
    assertThat(admin.replay(queue.name(), letter -> letter.id().equals("2"))).isOne();
    assertThat(admin.discard(queue.name(), letter -> letter.id().equals("4"))).isOne();
    Rig.eventually(() -> assertThat(admin.status(queue.name()).deadLetters()).isEqualTo(3));
    assertThat(admin.replay(queue.name())).isEqualTo(3);

    assertThat(seen.awaitValues(4)).containsExactly("2", "0", "1", "3");
    assertThat(seen.messages()).allMatch(message -> message.id().equals(message.value()));
    assertThat(admin.deadLetters(queue.name(), 10)).isEmpty();
  }

  @Test
  default void aFailedBatchIsTakenApartAndOnlyTheCulpritDies() {
    MessageQueue<String> queue = rig().queue();
    Rig.sendAll(Rig.numbers(0, 10), value -> queue.send("key", value));
    Seen seen = new Seen();

    queue
        .consumer()
        .retry(Rig.quickRetries(1))
        .startBatches(
            10,
            Rig.NEVER,
            batch -> {
              if (batch.stream().anyMatch(message -> message.value().equals("4"))) {
                throw new StackOverflowError();
              }
              batch.forEach(seen::handle);
            });

    assertThat(seen.awaitValues(9)).containsExactly("0", "1", "2", "3", "5", "6", "7", "8", "9");
    assertThat(rig().awaitDeadLetters(queue.name(), 1).get(0).body())
        .asString(UTF_8)
        .isEqualTo("4");
  }
}
