package dev.ringway.messaging.jdbc;

import static dev.ringway.messaging.jdbc.Servers.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.Messaging;
import dev.ringway.testkit.Manual;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs the examples of docs/inbox-and-outbox.md. */
@ExtendWith(Servers.Shared.class)
class ManualTest {
  @Test
  void anOrderIsBilledOnce(Servers servers) throws Exception {
    Database database = Database.create(Database.Kind.POSTGRES, servers);
    DataSource dataSource = database.source();
    Messaging messaging = servers.messaging();

    Inbox inbox = Inbox.open(dataSource);

    MessageConsumer billing =
        messaging
            .topic("orders", Codecs.text())
            .subscription("billing")
            .consume(inbox.once((transaction, message) -> bill(transaction, message.value())));

    Outbox outbox = Outbox.open(dataSource, messaging);
    OutboxTarget<String> orders = outbox.topic("orders", Codecs.text());

    try (Connection transaction = dataSource.getConnection()) {
      transaction.setAutoCommit(false);
      saveOrder(transaction, "a teapot");
      orders.add(transaction, "customer-7", "a teapot");
      transaction.commit();
    }

    try (inbox;
        billing;
        outbox) {
      soon().until(() -> database.effects().size() == 2);
      assertThat(database.effects()).containsExactly("ordered a teapot", "billed a teapot");
    }
    assertThat(Manual.page("inbox-and-outbox.md").javaMissingFrom(ManualTest.class)).isEmpty();
  }

  private static void saveOrder(Connection transaction, String item) throws SQLException {
    Database.effect(transaction, "ordered " + item);
  }

  private static void bill(Connection transaction, String item) throws SQLException {
    Database.effect(transaction, "billed " + item);
  }
}
