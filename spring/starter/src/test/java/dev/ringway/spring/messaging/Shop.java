package dev.ringway.spring.messaging;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.Message;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;

/** The examples of docs/spring-messaging.md. */
final class Shop {
  private Shop() {}

  record Order(String customer, String item) {}

  static class Orders {
    private final JdbcTemplate jdbc;
    private final TransactionalOutbox.Target<Order> placed;

    Orders(JdbcTemplate jdbc, TransactionalOutbox outbox) {
      this.jdbc = jdbc;
      this.placed = outbox.topic("orders", Codecs.json(Order.class));
    }

    @Transactional
    public void place(Order order) {
      placed.add(order.customer(), order);
      jdbc.update("INSERT INTO orders VALUES (?, ?)", order.customer(), order.item());
    }
  }

  static class Billing {
    private final JdbcTemplate jdbc;

    Billing(JdbcTemplate jdbc) {
      this.jdbc = jdbc;
    }

    @RingwayListener(topic = "orders", subscription = "billing", once = true, concurrency = "4")
    public void bill(Order order) {
      jdbc.update("INSERT INTO bills VALUES (?, ?)", order.customer(), order.item());
    }

    @RingwayListener(queue = "clicks", once = true, batch = "500", rate = "${clicks.rate:2000}")
    public void count(List<Message<String>> clicks) {
      jdbc.update("UPDATE totals SET clicks = clicks + ?", clicks.size());
    }

    @RingwayListener(queue = "quotes")
    public int quote(Order order) {
      return 100 * order.item().length();
    }
  }
}
