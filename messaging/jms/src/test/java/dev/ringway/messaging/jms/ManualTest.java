package dev.ringway.messaging.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingAdmin;
import dev.ringway.messaging.Result;
import dev.ringway.messaging.RetryPolicy;
import dev.ringway.messaging.Topic;
import dev.ringway.messaging.contract.Rig;
import dev.ringway.testkit.Manual;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of the manual. */
class ManualTest {
  record Order(String customer, int cents) {}

  private static final class Shop {
    final Collection<Object> done = new ConcurrentLinkedQueue<>();

    void save(Order order) {
      done.add(order);
    }

    void saveAll(List<Order> batch) {
      done.addAll(batch);
    }

    void welcome(String name) {
      done.add(name);
    }
  }

  @Test
  void everyExampleIsInThisTest() {
    assertThat(Manual.page("messaging.md").javaMissingFrom(ManualTest.class)).isEmpty();
  }

  @Test
  void theExamplesDoWhatTheySay(@TempDir Path folder) {
    Shop shop = new Shop();
    Messaging messaging = Messaging.connect("embedded:" + folder);
    MessageQueue<Order> orders = messaging.queue("orders", Codecs.json(Order.class));

    orders.consume(message -> shop.save(message.value()));
    orders.send("user1", new Order("user1", 1250)).join(); // on disk now

    try (messaging) {
      Topic<String> signUps = messaging.topic("sign-ups", Codecs.text());
      signUps.subscription("mail").consume(event -> shop.welcome(event.value()));
      signUps.subscription("audit").create(); // keeps events until its consumer starts
      signUps.send("user2").join();

      MessageQueue<String> quotes = messaging.queue("quotes", Codecs.text());
      quotes.consumer().startReplying(Codecs.text(), request -> request.value() + ": 3.20");
      CompletableFuture<String> quote =
          quotes.message("tea").request(Codecs.text(), Duration.ofSeconds(30));

      MessageQueue<Result<String>> results =
          messaging.queue("results", Result.codec(Codecs.text()));
      String id = quotes.message("coffee").resultTo(results).send().join();

      MessageQueue<Order> imports = messaging.queue("imports", Codecs.json(Order.class));
      imports
          .consumer()
          .concurrency(4)
          .rate(2000)
          .retry(new RetryPolicy(20, Duration.ofSeconds(1), Duration.ofMinutes(5)))
          .startBatches(
              100,
              Duration.ofMillis(50),
              batch -> shop.saveAll(batch.stream().map(Message::value).toList()));

      MessagingAdmin admin = messaging.admin();
      long waiting = admin.status("sign-ups/audit").depth();
      long replayed = admin.replay("orders", letter -> letter.cause().contains("SQLException"));

      imports.send(new Order("alan", 1)).join();
      results.consume(result -> shop.done.add(Map.entry(result.id(), result.value())));
      assertThat(List.of(waiting, replayed)).containsExactly(1L, 0L);
      assertThat(quote.join()).isEqualTo("tea: 3.20");
      Rig.eventually(
          () ->
              assertThat(shop.done)
                  .containsExactlyInAnyOrder(
                      new Order("user1", 1250),
                      "user2",
                      new Order("alan", 1),
                      Map.entry(id, new Result.Success<>("coffee: 3.20"))));
    }
  }
}
