package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.Delivery;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Receiver;
import dev.ringway.messaging.spi.Reply;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Listens for one connection's replies. The broker keeps nothing for it once it is gone. */
final class ReplyReceiver implements Receiver {

  private final Connector connector;
  private final Connection connection;
  private final MessageConsumer consumer;
  private volatile @Nullable JMSException lost;

  ReplyReceiver(Connector connector, Connection connection, Destination replies)
      throws JMSException {
    this.connector = connector;
    this.connection = connection;
    connection.setExceptionListener(failure -> lost = failure);
    consumer = Jms.listen(connection, connector.vendor, replies);
  }

  @Override
  public List<Delivery> poll(int max, Duration wait) {
    try {
      JMSException failure = lost;
      if (failure != null) {
        throw failure;
      }
      Message message = max == 0 ? null : consumer.receive(Jms.millis(wait));
      return message == null ? List.of() : List.of(new Reply(Jms.bytes(message)));
    } catch (JMSException failure) {
      throw connector.translate(failure);
    }
  }

  @Override
  public void close() {
    connector.disconnect(connection);
  }
}
