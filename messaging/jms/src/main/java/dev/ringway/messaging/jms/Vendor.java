package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.Backlog;
import dev.ringway.messaging.spi.Destination;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.List;

/** What Jakarta Messaging leaves to each broker. */
interface Vendor extends AutoCloseable {
  /**
   * Returns the broker's addresses, to be tried in order.
   *
   * @param paced whether consumers start with a prefetch of one message, which an {@link Inflow}
   *     then adjusts
   */
  List<ConnectionFactory> factories(boolean paced);

  /** Returns the standard's name for it. Replies all share {@link Jms#TRANSIENT_TOPIC}. */
  jakarta.jms.Destination address(Destination destination);

  void create(Session session, Destination destination) throws JMSException;

  /** Whether browsing it makes sense. */
  boolean exists(Session session, Destination store) throws JMSException;

  /** Starts a consumer, in a session of its own. */
  Inflow consume(Connection connection, Destination source) throws JMSException;

  Backlog backlog(Session session, Destination destination) throws JMSException;

  List<Destination> sources(Session session) throws JMSException;

  /** Whether the failure means that the broker has no room. */
  boolean isFull(Throwable failure);

  @Override
  void close();
}
