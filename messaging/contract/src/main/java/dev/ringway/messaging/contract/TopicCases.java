package dev.ringway.messaging.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.messaging.Topic;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Publish and subscribe. */
public interface TopicCases extends Cases {
  @Test
  default void everySubscriptionGetsEveryEventEvenWhileItIsDown() {
    Topic<String> topic = rig().topic();
    Seen live = new Seen();
    Seen late = new Seen();
    Seen back = new Seen();
    topic.subscription("live").consume(live);
    topic.subscription("late").create();
    topic.subscription("back").consume(back).close();

    Rig.sendAll(Rig.numbers(0, 20), value -> topic.send("key", value));
    assertThat(live.awaitValues(20)).isEqualTo(Rig.numbers(0, 20));
    topic.subscription("late").consume(late);
    topic.subscription("back").consume(back);

    assertThat(late.awaitValues(20)).isEqualTo(Rig.numbers(0, 20));
    assertThat(back.awaitValues(20)).isEqualTo(Rig.numbers(0, 20));
    assertThat(late.messages().get(0).id()).isEqualTo(live.messages().get(0).id());
    assertThat(late.messages().get(0).source()).isEqualTo(topic.name() + "/late");
  }

  @Test
  default void theInstancesOfASubscriptionShareItsEvents() {
    Topic<String> topic = rig().topic();
    Seen one = new Seen();
    Seen other = new Seen();
    topic.subscription("mail").consume(one);
    topic.subscription("mail").consume(other);

    AtomicInteger sent = new AtomicInteger();
    Rig.eventually(
        () -> {
          Rig.sendAll(Rig.numbers(sent.get(), sent.addAndGet(10)), topic::send);
          assertThat(List.of(one.values(), other.values())).noneMatch(List::isEmpty);
        });

    rig().awaitEmpty(topic.name() + "/mail");
    Rig.eventually(
        () ->
            assertThat(Stream.concat(one.values().stream(), other.values().stream()))
                .containsExactlyInAnyOrderElementsOf(Rig.numbers(0, sent.get())));
  }

  @Test
  default void aSubscriptionStartsAtItsCreationAndIsApartFromAQueueOfTheSameName() {
    Topic<String> topic = rig().topic();
    topic.send("key", "before").join();
    Seen seen = new Seen();
    topic.subscription("new").consume(seen);

    rig().queue().send("key", "queued").join();
    topic.send("key", "after").join();

    assertThat(seen.awaitValues(1)).containsExactly("after");
  }

  @Test
  default void aReplayReachesOnlyTheSubscriptionThatFailed() {
    Topic<String> topic = rig().topic();
    Seen healthy = new Seen();
    Seen mended = new Seen();
    AtomicBoolean broken = new AtomicBoolean(true);
    topic.subscription("healthy").consume(healthy);
    topic
        .subscription("failing")
        .consume(
            message -> {
              if (broken.getAndSet(false)) {
                throw new PermanentFailureException("broken");
              }
              mended.handle(message);
            });
    topic.send("key", "event").join();
    rig().awaitDeadLetters(topic.name() + "/failing", 1);

    assertThat(rig().admin().replay(topic.name() + "/failing")).isOne();
    topic.send("key", "next").join();

    assertThat(mended.awaitValues(2)).containsExactly("event", "next");
    assertThat(healthy.awaitValues(2)).containsExactly("event", "next");
  }
}
