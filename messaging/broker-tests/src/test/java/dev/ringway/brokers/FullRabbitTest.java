package dev.ringway.brokers;

import static dev.ringway.brokers.SharedBrokers.rabbit;
import static dev.ringway.brokers.Waits.PATIENCE;
import static dev.ringway.brokers.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.BrokerFullException;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.contract.OutageCases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Both ways in which RabbitMQ runs out of room. */
@SharesBroker(BrokerKind.RABBITMQ)
class FullRabbitTest {
  private static final Duration DEADLINE = Duration.ofSeconds(2);

  private final String name = SharedBrokers.newName();
  private final List<String> handled = new CopyOnWriteArrayList<>();

  @Test
  void aQueueAtItsLimitHoldsSendsBackAndDropsNothing() {
    String queues = "^ringway\\.queue\\." + name + "\\.";
    rabbit().control("set_policy", name, queues, "{\"max-length\": 5}");
    try (Messaging patient = connect(PATIENCE);
        Messaging hasty = connect(DEADLINE)) {
      MessageQueue<String> queue = patient.queue(name, Codecs.text());
      queue.send("key", "oldest").join();
      awaitFull(hasty, "has reached its limit");

      // A queue refuses a sender only after one more of its messages, and not at once.
      List<CompletableFuture<String>> sends = new ArrayList<>();
      await()
          .pollInterval(Duration.ofMillis(500))
          .until(
              () -> {
                boolean heldBack = sends.stream().filter(send -> !send.isDone()).count() > 1;
                sends.add(queue.send("key", "" + sends.size()));
                return heldBack;
              });
      patient.queue(name + "-other", Codecs.text()).send("has room").join();

      queue.consume(message -> handled.add(message.value()));
      List<String> stored = new ArrayList<>(List.of("oldest"));
      for (int i = 0; i < sends.size(); i++) {
        if (sends.get(i).handle((id, failure) -> failure == null).join()) {
          stored.add("" + i);
        }
      }
      assertThat(stored).contains("" + (sends.size() - 1));
      await().until(() -> handled.containsAll(stored));
      assertThat(handled).filteredOn(stored::contains).isEqualTo(stored);
    }
  }

  @Test
  @Tag(OutageCases.TAG)
  void aMemoryAlarmHoldsSendsBackWhileConsumersDrain() {
    try (Messaging patient = connect(PATIENCE)) {
      MessageQueue<String> queue = patient.queue(name, Codecs.text());
      queue.send("key", "before").join();
      CompletableFuture<String> during;
      rabbit().control("set_vm_memory_high_watermark", "0");
      try (Messaging hasty = connect(DEADLINE)) {
        awaitFull(hasty, "low on memory");
        during = queue.send("key", "during");

        queue.consume(message -> handled.add(message.value()));
        await().until(() -> handled.contains("before"));
        assertThat(during).isNotDone();
      } finally {
        rabbit().control("set_vm_memory_high_watermark", "0.4");
      }

      during.join();
      await().until(() -> handled.contains("during"));
    }
  }

  /** On a busy machine, a send may run out of time before it has learnt why. */
  private void awaitFull(Messaging messaging, String cause) {
    MessageQueue<String> queue = messaging.queue(name, Codecs.text());
    await()
        .untilAsserted(
            () ->
                assertThatThrownBy(() -> queue.send("key", "no room").join())
                    .cause()
                    .isInstanceOf(BrokerFullException.class)
                    .hasMessageContaining(cause));
  }

  private static Messaging connect(Duration timeout) {
    return Messaging.builder(rabbit().url() + "?partitions=1").timeout(timeout).build();
  }
}
