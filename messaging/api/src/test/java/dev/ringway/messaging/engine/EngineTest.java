package dev.ringway.messaging.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.BrokerFullException;
import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.messaging.RetryPolicy;
import dev.ringway.messaging.engine.FakeBroker.Delivered;
import dev.ringway.messaging.engine.FakeBroker.Send;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.Destination;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a real broker cannot be made to do at a chosen moment. */
@Timeout(60)
class EngineTest {
  private static final Duration LONG = Duration.ofHours(1);

  private final FakeBroker broker = new FakeBroker();

  private static MessageQueue<String> queue(Messaging messaging) {
    return messaging.queue("orders", Codecs.text());
  }

  @Test
  void aSendFailsAtItsDeadlineThoughTheBrokerSaysNothing() {
    try (Engine engine = broker.engine(Duration.ofMillis(50), 1000, true)) {
      assertThatThrownBy(queue(engine).send("a")::join)
          .cause()
          .hasMessageStartingWith(
              "fake://broker did not confirm a message for orders within 50 ms");
      assertThat(engine.stats().get(0).sendFailures()).isOne();
    }
  }

  @Test
  void aProducerWaitsForRoomAndOtherQueuesDoNot() throws Exception {
    try (Engine engine = broker.engine(LONG, 1, true)) {
      CompletableFuture<String> first = queue(engine).send("a");
      Thread producer = new Thread(() -> queue(engine).send("b").join());
      producer.start();
      await().until(() -> producer.getState() == Thread.State.TIMED_WAITING);
      CompletableFuture<String> other = engine.queue("other", Codecs.text()).send("c");
      assertThat(broker.sends)
          .extracting(send -> send.to().name())
          .containsExactly("orders", "other");

      for (int i = 0; i < 3; i++) {
        broker.sends.take().outcome().complete(null);
      }

      producer.join();
      CompletableFuture.allOf(first, other).join();
    }
  }

  @Test
  void aProducerThatMustNotBlockIsRefusedAtOnce() throws Exception {
    try (Engine engine = broker.engine(LONG, 1, false)) {
      CompletableFuture<String> first = queue(engine).send("a");

      assertThatThrownBy(queue(engine).send("b")::join)
          .hasCauseInstanceOf(BrokerFullException.class);

      broker.sends.take().outcome().complete(null);
      first.join();
      assertThat(broker.sends).isEmpty();
    }
  }

  @Test
  void aMessageStaysUntilItsDeadLetterAndItsResultAreStored() throws Exception {
    Envelope.ResultAddress results = new Envelope.ResultAddress(Destination.queue("results"), "id");
    Delivered message = Delivered.of(new Envelope("id", null, 0, results, new byte[0]).encode());
    broker.deliveries.add(message);
    try (Engine engine = broker.engine(LONG, 1000, true)) {
      queue(engine)
          .consume(
              each -> {
                throw new PermanentFailureException("two\r\nlines");
              });

      broker.sends.take().outcome().completeExceptionally(new BrokerFullException("full"));
      Send again = broker.sends.take();
      assertThat(again.to()).isEqualTo(Destination.store("dead.orders"));
      assertThat(StoredLetter.decode(again.message()).cause()).endsWith("two lines");
      again.outcome().complete(null);
      Send result = broker.sends.take();
      assertThat(message.acknowledged()).isFalse();
      result.outcome().complete(null);

      await().untilTrue(message.acknowledged());
    }
  }

  @Test
  void aReplayRemovesOnlyTheLettersThatTheBrokerHasTakenAgain() throws Exception {
    for (int i = 0; i < 2; i++) {
      broker.store.add(
          new StoredLetter(i, 0, 1, "cause", "", Delivered.of("key", "m" + i).bytes()).encode());
    }
    try (Engine engine = broker.engine(LONG, 1000, true)) {
      CompletableFuture<Long> replay =
          CompletableFuture.supplyAsync(() -> engine.admin().replay("orders"));
      Send first = broker.sends.take();
      Send second = broker.sends.take();
      assertThat(broker.store).hasSize(2);

      first.outcome().complete(null);
      second.outcome().completeExceptionally(new MessagingException("down"));

      assertThatThrownBy(replay::join).hasRootCauseMessage("down");
      assertThat(engine.admin().deadLetters("orders", 9))
          .extracting(DeadLetter::id)
          .containsExactly("m1");
    }
  }

  @Test
  void aReplayMakesSureThatItsSubscriptionExists() throws Exception {
    try (Engine engine = broker.engine(LONG, 1000, true)) {
      assertThat(engine.admin().replay("events/typo")).isZero();
      broker.store.add(new StoredLetter(1, 0, 1, "", "", Delivered.of("k", "v").bytes()).encode());

      CompletableFuture<Long> replay =
          CompletableFuture.supplyAsync(() -> engine.admin().replay("events/deleted"));
      Send resent = broker.sends.take();
      List<Destination> existing = List.copyOf(broker.created);
      resent.outcome().complete(null);

      assertThat(replay.join()).isOne();
      assertThat(existing).containsExactly(Destination.subscription("events", "deleted"));
    }
  }

  @Test
  void requestsThatWaitForTheirListenerKeepTheirPlaceAmongSends() throws Exception {
    broker.reachable = new CompletableFuture<>();
    try (Engine engine = broker.engine(LONG, 1000, false)) {
      MessageQueue<String> queue = queue(engine);
      List<CompletableFuture<String>> unused =
          List.of(
              queue.message("").key("key").id("1").request(Codecs.text(), LONG),
              queue.message("").key("key").id("2").request(Codecs.text(), LONG),
              queue.message("").key("key").id("3").send());
      broker.reachable.complete(null);

      List<Send> sends = List.of(broker.sends.take(), broker.sends.take(), broker.sends.take());
      sends.forEach(send -> send.outcome().complete(null));

      assertThat(sends)
          .map(send -> Envelope.decode(send.message()).id())
          .containsExactly("1", "2", "3");
    }
  }

  @Test
  void resultsThatTheBrokerHasNotTakenStopTheHandlerAtTheMemoryLimit() throws Exception {
    Envelope.ResultAddress results = new Envelope.ResultAddress(Destination.queue("results"), "id");
    for (int i = 0; i < 50; i++) {
      broker.deliveries.add(
          Delivered.of(new Envelope("id", null, 0, results, new byte[0]).encode()));
    }
    try (Engine engine =
        new Engine(
            new Settings(BrokerUrl.parse("fake:"), LONG, Duration.ofMillis(1), 1 << 20, 9, true),
            broker)) {
      queue(engine)
          .consumer()
          .maxHeldBytes(100_000)
          .startReplying(Codecs.bytes(), request -> new byte[100_000]);

      for (int i = 0; i < 50; i++) {
        Send result = broker.sends.take();
        assertThat(broker.sends.poll(i == 0 ? 200 : 0, MILLISECONDS)).isNull();
        result.outcome().complete(null);
      }
    }
  }

  @Test
  void aMessageOfALaterFormatIsKeptWholeAsADeadLetter() throws Exception {
    byte[] later = {'R', 'W', 2, 'M', 7};
    broker.deliveries.add(Delivered.of(later));
    try (Engine engine = broker.engine(LONG, 1000, true)) {
      queue(engine).consume(each -> {});

      Send send = broker.sends.take();
      send.outcome().complete(null);

      StoredLetter letter = StoredLetter.decode(send.message());
      assertThat(letter.cause()).contains("format version 2", "newer Ringway");
      assertThat(letter.message()).isEqualTo(later);
    }
  }

  @Test
  void aHandlerMayCloseItsOwnConsumerAndLeaveAnInterruptBehind() {
    Delivered first = Delivered.of("key", "first");
    Delivered last = Delivered.of("key", "last");
    CompletableFuture<MessageConsumer> consumer = new CompletableFuture<>();
    try (Engine engine =
        new Engine(new Settings(BrokerUrl.parse("fake:"), LONG, LONG, 9, 9, true), broker)) {
      consumer.complete(
          queue(engine)
              .consume(
                  message -> {
                    if (message.value().equals("last")) {
                      consumer.get().close();
                    }
                    Thread.currentThread().interrupt();
                  }));

      broker.deliveries.addAll(List.of(first, last));

      await().untilTrue(last.acknowledged());
      assertThat(engine.stats().get(0).handlerFailures()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "a.b", "a b", "a/b", "*", "#", ">", "a,b", "a?x=1", "a::b", "ü", "a\n"})
  void aNameThatABrokerCouldMisreadIsRefused(String name) {
    try (Engine engine = broker.engine(LONG, 1000, true)) {
      assertThatThrownBy(() -> engine.queue(name, Codecs.text()))
          .hasMessageContaining("valid name");
      assertThatThrownBy(() -> engine.topic("t", Codecs.text()).subscription(name))
          .hasMessageContaining("valid name");
      assertThatThrownBy(() -> engine.admin().status("t/" + name))
          .hasMessageContaining("valid name");
    }
  }

  @Test
  void badSettingsAreRefusedWithTheirRange() {
    try (Engine engine = broker.engine(LONG, 1000, true)) {
      MessageQueue<String> queue = queue(engine);
      assertThatThrownBy(() -> queue.message("").key("k".repeat(1025)))
          .hasMessageEndingWith("1 to 1024");
      assertThatThrownBy(() -> queue.message("").id("")).hasMessageEndingWith("1 to 200");
      assertThatThrownBy(() -> queue.consumer().concurrency(0)).hasMessageEndingWith("1 to 1024");
      assertThatThrownBy(() -> queue.consumer().rate(Double.NaN))
          .hasMessageContaining("0.001 or more");
      assertThatThrownBy(() -> new RetryPolicy(1, LONG, Duration.ofSeconds(1)))
          .hasMessageContaining("at least firstDelay");
      assertThat(RetryPolicy.DEFAULT.delayAfter(Integer.MAX_VALUE)).hasMinutes(1);
    }
  }

  @Test
  void aMissingModuleIsNamed() {
    assertThatThrownBy(() -> Messaging.connect("embedded:data"))
        .hasMessageEndingWith("dev.ringway:ringway-messaging-jms");
    assertThatThrownBy(() -> Messaging.connect("pigeon:"))
        .hasMessageContaining("'pigeon'", "artemis");
  }
}
