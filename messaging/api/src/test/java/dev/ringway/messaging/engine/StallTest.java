package dev.ringway.messaging.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.messaging.engine.FakeBroker.Delivered;
import dev.ringway.messaging.engine.FakeBroker.Send;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.Destination;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Users' code that blocks, closes or throws oddly, and must leave nothing stuck. */
@Timeout(60)
class StallTest {
  private static final Duration LONG = Duration.ofHours(1);
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final FakeBroker broker = new FakeBroker();

  private static MessageQueue<String> queue(Messaging messaging) {
    return messaging.queue("orders", Codecs.text());
  }

  @Test
  void callbacksThatBlockHoldUpNoOtherSend() throws Exception {
    int callbacks = 4 + Runtime.getRuntime().availableProcessors();
    Semaphore heldBySender = new Semaphore(0);
    try (Engine engine = broker.engine(LONG, 1000, true)) {
      List<CompletableFuture<Void>> blocked = new ArrayList<>();
      for (int i = 0; i < callbacks; i++) {
        blocked.add(queue(engine).send("a").thenRun(heldBySender::acquireUninterruptibly));
        broker.sends.take().outcome().complete(null);
      }

      CompletableFuture<String> last = queue(engine).send("b");
      broker.sends.take().outcome().complete(null);

      assertThat(last).succeedsWithin(PATIENCE);
      heldBySender.release(callbacks);
      blocked.forEach(CompletableFuture::join);
    }
  }

  @Test
  void aHandlerThatClosesTheConnectionMayStillSendAndIsAcknowledged() throws Exception {
    Delivered last = Delivered.of("key", "last");
    Engine engine =
        new Engine(new Settings(BrokerUrl.parse("fake:"), LONG, LONG, 9, 9, true), broker);
    queue(engine)
        .consume(
            message -> {
              engine.close();
              queue(engine).send("goodbye").join();
            });
    broker.deliveries.add(last);

    await().atMost(PATIENCE).until(() -> !broker.sends.isEmpty());
    assertThat(broker.closed).isFalse();
    broker.sends.take().outcome().complete(null);
    engine.close();

    assertThat(last.acknowledged()).isTrue();
    assertThat(broker.closed).isTrue();
  }

  @Test
  void aCheckedExceptionFromACodecMakesADeadLetter() throws Exception {
    Codec<String> broken =
        new Codec<>() {
          @Override
          public byte[] encode(String value) {
            return new byte[0];
          }

          @Override
          public String decode(byte[] bytes) {
            throw StallTest.<RuntimeException>undeclared(new IOException("as Kotlin may"));
          }
        };
    try (Engine engine = broker.engine(LONG, 1000, true)) {
      engine.queue("orders", broken).consume(message -> {});

      assertThat(causeOfDeath(Delivered.of("key", "a"))).endsWith("as Kotlin may");
    }
  }

  @Test
  void anExceptionThatCannotDescribeItselfMakesADeadLetter() throws Exception {
    Exception speechless =
        new Exception() {
          @Override
          public String getMessage() {
            throw new IllegalStateException();
          }
        };
    try (Engine engine = broker.engine(LONG, 1000, true)) {
      queue(engine)
          .consume(
              message -> {
                throw new PermanentFailureException("broken", speechless);
              });

      assertThat(causeOfDeath(Delivered.of("key", "a"))).endsWith("broken");
    }
  }

  @Test
  void aSuspectThatHangsLeavesOtherWorkersToOtherMessages() throws Exception {
    CountDownLatch hanging = new CountDownLatch(1);
    Delivered harmless = Delivered.of("c", "harmless");
    try (Engine engine = broker.engine(LONG, 1000, true)) {
      queue(engine)
          .consumer()
          .concurrency(2)
          .start(
              message -> {
                if (message.value().equals("hangs")) {
                  hanging.await();
                }
              });
      broker.deliveries.add(suspect("a", "hangs"));
      Send note = broker.sends.take();
      assertThat(note.to()).isEqualTo(Destination.store("crashes.orders"));
      note.outcome().complete(null);

      broker.deliveries.addAll(List.of(suspect("b", "waits"), harmless));

      await().atMost(PATIENCE).untilTrue(harmless.acknowledged());
    }
  }

  private static Delivered suspect(String key, String value) {
    return new Delivered(
        Delivered.of(key, value).bytes(), CrashNotes.SUSPECT_DELIVERIES, new AtomicBoolean());
  }

  private String causeOfDeath(Delivered message) throws InterruptedException {
    broker.deliveries.add(message);
    await().atMost(PATIENCE).until(() -> !broker.sends.isEmpty());
    Send letter = broker.sends.take();
    letter.outcome().complete(null);
    await().atMost(PATIENCE).untilTrue(message.acknowledged());
    return StoredLetter.decode(letter.message()).cause();
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <E extends Exception> E undeclared(Exception failure) throws E {
    throw (E) failure;
  }
}
