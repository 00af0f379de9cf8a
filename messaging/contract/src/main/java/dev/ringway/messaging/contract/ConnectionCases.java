package dev.ringway.messaging.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingBuilder;
import dev.ringway.testkit.FaultProxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** For a broker that can be reached through a proxy. */
public interface ConnectionCases extends Cases {
  int port();

  /** Returns the broker's URL with another {@code HOST:PORT}. */
  String urlAt(String address);

  private FaultProxy proxy() {
    FaultProxy proxy = FaultProxy.to(port());
    rig().atEnd(proxy::close);
    return proxy;
  }

  private MessagingBuilder through(FaultProxy proxy) {
    return Messaging.builder(urlAt(proxy.address())).timeout(Rig.PATIENCE);
  }

  @Test
  default void aSendIsNotDoneUntilTheBrokerHasConfirmedIt() {
    FaultProxy proxy = proxy();
    MessageQueue<String> queue = rig().queueOn(rig().connect(through(proxy)));
    queue.send("first").join();

    proxy.holdReplies();
    CompletableFuture<String> unconfirmed = queue.send("second");

    Rig.eventually(() -> assertThat(rig().admin().status(queue.name()).depth()).isEqualTo(2));
    assertThat(unconfirmed).isNotDone();
    proxy.release();
    unconfirmed.join();
  }

  @Test
  default void nothingIsLostOrOutOfOrderAcrossReconnects() {
    FaultProxy proxy = proxy();
    MessageQueue<String> queue = rig().queueOn(rig().connect(through(proxy)));
    OrderChecker order = new OrderChecker(/* allowsRepeats= */ true);
    queue.consumer().concurrency(3).rate(200).start(order.around(message -> {}));

    for (int round = 0; round < 3; round++) {
      OrderChecker.send(queue, 5, round * 20, round * 20 + 20);
      order.awaitDone(round * 100 + 30);
      proxy.dropConnections();
    }

    order.awaitDone(300);
  }

  @Test
  default void aMessageThatKillsItsConsumersBecomesADeadLetterAndItsNeighboursDoNot() {
    MessageQueue<String> queue = rig().queue();
    Rig.sendAll(List.of("poison", "a", "b"), value -> queue.send("key", value));
    Seen seen = new Seen();

    for (int life = 1; life <= 12 && seen.values().size() < 2; life++) {
      liveUntilPoisoned(seen);
    }

    assertThat(seen.values()).containsExactly("a", "b");
    DeadLetter letter = rig().awaitDeadLetters(queue.name(), 1).get(0);
    assertThat(letter.body()).asString(UTF_8).isEqualTo("poison");
    assertThat(letter.cause()).contains("died");
  }

  /** To the broker, a process dies when its connections end and none comes back. */
  private void liveUntilPoisoned(Seen seen) {
    FaultProxy proxy = FaultProxy.to(port());
    AtomicBoolean dead = new AtomicBoolean();
    Messaging process = through(proxy).closeTimeout(Duration.ofMillis(100)).build();
    try (proxy;
        process) {
      rig()
          .queueOn(process)
          .consumer()
          .concurrency(4)
          .start(
              message -> {
                if (message.value().equals("poison")) {
                  proxy.close();
                  dead.set(true);
                  new CountDownLatch(1).await();
                }
                seen.handle(message);
              });
      Rig.eventually(() -> assertThat(dead.get() || seen.values().size() >= 2).isTrue());
    }
  }
}
