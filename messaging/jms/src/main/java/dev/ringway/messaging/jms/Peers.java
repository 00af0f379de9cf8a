package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.Destination;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The notices between the consumers of one source. They only even out the load: a lost one costs
 * neither a message nor its order.
 */
final class Peers {
  /** Long enough for every consumer to hear the notice and leave. */
  private static final long ABSENCE_NANOS = Duration.ofMillis(250).toNanos();

  private static final String JOINED_BY = "ringwayJoined";

  private final String self = UUID.randomUUID().toString();
  private final String recipient;
  private final Session session;
  private final MessageProducer producer;
  private final AtomicBoolean joined = new AtomicBoolean();
  private final AtomicBoolean askedToLeave = new AtomicBoolean();
  private volatile long returnAt = System.nanoTime();

  Peers(Vendor vendor, Connection connection, Destination source) throws JMSException {
    recipient = source.qualifiedName();
    session = connection.createSession(Session.AUTO_ACKNOWLEDGE);
    vendor.create(session, Jms.TRANSIENT_TOPIC);
    jakarta.jms.Destination topic = vendor.address(Jms.TRANSIENT_TOPIC);
    producer = session.createProducer(topic);
    producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
    connection
        .createSession(Session.AUTO_ACKNOWLEDGE)
        .createConsumer(topic, Jms.selectorFor(recipient))
        .setMessageListener(this::hear);
  }

  void announceJoin() {
    tell(self);
  }

  /** Asks every consumer, this one too, to leave and come back. */
  void askToLeave() {
    tell("");
  }

  /** Whether another has joined since the last call. */
  boolean someoneJoined() {
    return joined.getAndSet(false);
  }

  boolean wereAskedToLeave() {
    return askedToLeave.getAndSet(false);
  }

  long nanosUntilReturn() {
    return returnAt - System.nanoTime();
  }

  private void tell(String joinedBy) {
    try {
      Message notice = session.createMessage();
      notice.setStringProperty(Jms.RECIPIENT, recipient);
      notice.setStringProperty(JOINED_BY, joinedBy);
      producer.send(notice);
    } catch (JMSException refused) {
      // A full broker needs its consumers most, so they carry on without the notice.
    }
  }

  private void hear(Message notice) {
    try {
      String joinedBy = notice.getStringProperty(JOINED_BY);
      if ("".equals(joinedBy)) {
        returnAt = System.nanoTime() + ABSENCE_NANOS;
        askedToLeave.set(true);
      } else if (!self.equals(joinedBy)) {
        joined.set(true);
      }
    } catch (JMSException unreadable) {
      // It is not one of Ringway's.
    }
  }
}
