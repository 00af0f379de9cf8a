package dev.ringway.messaging.jms;

import dev.ringway.messaging.BrokerFullException;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.Outbound;
import dev.ringway.messaging.spi.PendingSend;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Sends to one destination. Whatever gathers during one commit goes into the next, so that many
 * sends share a sync and none waits for company. A failed batch is sent again, in order.
 */
final class JmsSender extends Outbound {
  private static final int MAX_BATCH = 2000;
  private static final int MAX_BATCH_BYTES = 512 << 10;

  private static final Duration PAUSE_WHEN_FULL = Duration.ofMillis(900);

  private record Link(Connection connection, Session session, MessageProducer producer) {}

  private final Connector connector;
  private final Destination destination;
  private final AtomicReference<@Nullable Link> link = new AtomicReference<>();
  private volatile boolean closed;

  /** Shrinks after a failure, since a nearly full broker may have room for only a few. */
  private int batchLimit = MAX_BATCH;

  JmsSender(Connector connector, Destination destination) {
    super(connector.threads);
    this.connector = connector;
    this.destination = destination;
  }

  @Override
  protected void prepare() {
    if (link.get() != null) {
      return;
    }
    Connection connection = connector.connect(/* paced= */ false);
    try {
      link.set(connector.inTime(() -> open(connection)));
    } catch (MessagingException failure) {
      connector.disconnect(connection);
      throw failure;
    }
    if (closed) {
      disconnect();
    }
  }

  private Link open(Connection connection) throws JMSException {
    try (Session plain = connection.createSession(Session.AUTO_ACKNOWLEDGE)) {
      connector.vendor.create(plain, destination);
    }
    Session session = connection.createSession(Session.SESSION_TRANSACTED);
    MessageProducer producer = session.createProducer(connector.vendor.address(destination));
    producer.setDeliveryMode(
        carriesReplies() ? DeliveryMode.NON_PERSISTENT : DeliveryMode.PERSISTENT);
    producer.setDisableMessageID(true);
    return new Link(connection, session, producer);
  }

  @Override
  protected void write(PendingSend first) {
    List<PendingSend> batch = new ArrayList<>(List.of(first));
    try {
      connector.runInTime(() -> commit(batch));
    } catch (MessagingException failure) {
      report(failure);
      putBack(batch);
      batchLimit = Math.max(1, batch.size() / 4);
      disconnect();
      if (failure instanceof BrokerFullException && batch.size() == 1) {
        // The broker logs each refusal with a stack trace.
        LockSupport.parkNanos(PAUSE_WHEN_FULL.toNanos());
      }
      throw failure;
    }
    batchLimit = Math.min(MAX_BATCH, batchLimit + batchLimit / 8 + 1);
    batch.forEach(this::succeed);
  }

  /** Sends the batch's one message, and adds those that arrive meanwhile. */
  private void commit(List<PendingSend> batch) throws JMSException {
    Link open = link.get();
    if (open == null) {
      throw new JMSException("the connection was closed");
    }
    long bytes = 0;
    PendingSend send = batch.get(0);
    while (send != null) {
      BytesMessage message = open.session().createBytesMessage();
      message.writeBytes(send.message());
      String key = send.key();
      if (key != null && carriesReplies()) {
        message.setStringProperty(Jms.RECIPIENT, key);
      } else if (key != null) {
        message.setStringProperty(Jms.GROUP, Jms.groupOf(key));
      }
      open.producer().send(message);
      bytes += send.message().length;
      send = batch.size() < batchLimit && bytes < MAX_BATCH_BYTES ? nextInTime() : null;
      if (send != null) {
        batch.add(send);
      }
    }
    open.session().commit();
  }

  private boolean carriesReplies() {
    return destination.kind() == Destination.Kind.REPLIES;
  }

  void close() {
    closed = true;
    disconnect();
  }

  private void disconnect() {
    Link open = link.getAndSet(null);
    if (open != null) {
      connector.disconnect(open.connection());
    }
  }
}
