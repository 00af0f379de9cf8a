package dev.ringway.brokers;

import static dev.ringway.brokers.SharedBrokers.rabbit;
import static dev.ringway.brokers.Waits.PATIENCE;
import static dev.ringway.brokers.Waits.await;
import static dev.ringway.brokers.Waits.awaitSlowly;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.contract.OutageCases;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The ways in which RabbitMQ itself would lose or repeat a message. */
@SharesBroker(BrokerKind.RABBITMQ)
class RabbitTest {
  private static final Duration CONSUMER_TIMEOUT = Duration.ofSeconds(1);

  private final String name = SharedBrokers.newName();
  private final Messaging messaging =
      Messaging.builder(rabbit().url() + "?partitions=1").timeout(PATIENCE).build();
  private final MessageQueue<String> queue = messaging.queue(name, Codecs.text());
  private final List<String> handled = new CopyOnWriteArrayList<>();

  private static void setConsumerTimeout(Duration timeout) {
    rabbit()
        .control(
            "eval",
            "application:set_env(rabbit, consumer_timeout, %d).".formatted(timeout.toMillis()));
  }

  @AfterEach
  void close() {
    messaging.close();
  }

  @Test
  @Tag(OutageCases.TAG)
  void aHandlerThatOutlastsTheConsumerTimeoutRunsOnce() {
    setConsumerTimeout(CONSUMER_TIMEOUT);
    CountDownLatch slow = new CountDownLatch(1);
    queue.send("key", "slow").join();
    queue.send("key", "next").join();
    queue.consume(
        message -> {
          handled.add(message.value());
          slow.await();
        });

    try {
      await().until(() -> handled.size() == 1);
      await().during(CONSUMER_TIMEOUT.multipliedBy(3)).until(() -> handled.size() == 1);
      await().until(() -> rabbit().server().output().contains("timed out waiting for delivery"));
    } finally {
      slow.countDown();
      setConsumerTimeout(Duration.ofMinutes(30));
    }

    awaitSlowly()
        .until(() -> handled.contains("next") && messaging.admin().status(name).depth() == 0);
    assertThat(handled).containsExactly("slow", "next");
  }

  @Test
  void aSendToAQueueThatWasDeletedCreatesItAgain() throws Exception {
    queue.send("key", "deleted with its queue").join();
    deleteQueue();

    queue.send("key", "kept").join();

    queue.consume(message -> handled.add(message.value()));
    await().untilAsserted(() -> assertThat(handled).containsExactly("kept"));
  }

  @Test
  void aConsumerOutlivesTheDeletionOfItsQueue() throws Exception {
    queue.consume(message -> handled.add(message.value()));
    queue.send("key", "before").join();
    await().until(() -> handled.contains("before"));

    deleteQueue();

    queue.send("key", "after").join();
    await().until(() -> handled.contains("after"));
  }

  @Test
  void anotherNumberOfPartitionsIsRefusedExceptForStatus() {
    queue.send("one").join();

    try (Messaging other = Messaging.builder(rabbit().url()).timeout(PATIENCE).build()) {
      assertThatThrownBy(other.queue(name, Codecs.text())::create)
          .hasMessageContainingAll("does not have 8 partitions", "partitions-1");
      assertThat(other.admin().status(name).depth()).isOne();
    }
  }

  private void deleteQueue() throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setHost("127.0.0.1");
    factory.setPort(rabbit().server().port());
    factory.setUsername(SharedBrokers.USER);
    factory.setPassword(SharedBrokers.PASSWORD);
    try (Connection connection = factory.newConnection();
        Channel channel = connection.createChannel()) {
      channel.queueDelete("ringway.queue." + name + ".0");
    }
  }
}
