package dev.ringway.messaging.jms;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.jms.ActiveMQJMSConstants;
import org.apache.activemq.artemis.core.client.impl.ClientConsumerInternal;
import org.apache.activemq.artemis.core.client.impl.ClientMessageInternal;
import org.apache.activemq.artemis.core.client.impl.ClientSessionImpl;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.jspecify.annotations.Nullable;

/**
 * A consumer on Artemis.
 *
 * <p>Artemis's prefetch is a credit of bytes, which the client returns as messages are received. It
 * is fixed when a consumer is made, and a new consumer would lose its message groups. So this class
 * changes it by returning more or less than was used, through the client's internal interface.
 */
final class ArtemisInflow implements Inflow {
  /** A message that kills the process is unacknowledged, and so among the first after a restart. */
  private static final int MAX_SUSPECTS = 100;

  private final Session session;
  private final MessageConsumer consumer;
  private final ClientSessionImpl coreSession;
  private final ClientConsumerInternal coreConsumer;
  private final @Nullable Crashes crashes;

  /** In the order of delivery. Guarded by itself. */
  private final Set<Message> unacknowledged = new LinkedHashSet<>();

  /** What Artemis charged for the last message beside its body. It depends on names and keys. */
  private int headerBytes;

  private int extraCredit;
  private int counted;

  ArtemisInflow(Connection connection, jakarta.jms.Destination source, @Nullable Crashes crashes)
      throws JMSException {
    this.crashes = crashes;
    session = connection.createSession(false, ActiveMQJMSConstants.INDIVIDUAL_ACKNOWLEDGE);
    consumer = session.createConsumer(source);
    coreSession = (ClientSessionImpl) ArtemisVendor.core(session);
    coreConsumer = coreSession.cloneConsumers().iterator().next();
  }

  @Override
  public List<Message> receive(int max, Duration wait) throws JMSException {
    List<Message> messages = new ArrayList<>();
    // Holding some credit back meanwhile has it returned in one packet, not in one for each
    // message.
    int heldBack = Math.min(max, coreConsumer.getBufferSize()) > 1 ? extraCredit / 2 : 0;
    returnCredit(-heldBack);
    Message message = consumer.receive(Jms.millis(wait));
    while (message != null) {
      messages.add(message);
      // A large message's body is streamed, and the next receive would cut it off.
      if (core(message).isLargeMessage()) {
        break;
      }
      ClientMessageInternal charged = (ClientMessageInternal) core(message);
      headerBytes = charged.getFlowControlSize() - charged.getBodySize();
      message =
          messages.size() < max && coreConsumer.getBufferSize() > 0 ? consumer.receive(1) : null;
    }
    returnCredit(heldBack);
    synchronized (unacknowledged) {
      unacknowledged.addAll(messages);
    }
    return messages;
  }

  @Override
  public void prefetch(int messages, int bytesEach) throws JMSException {
    int wanted = (messages - 1) * (bytesEach + headerBytes);
    returnCredit(wanted - extraCredit);
    extraCredit = wanted;
  }

  private void returnCredit(int bytes) throws JMSException {
    try {
      if (bytes != 0) {
        coreConsumer.flowControl(bytes, false);
      }
    } catch (ActiveMQException failure) {
      throw ArtemisVendor.asJms(failure);
    }
  }

  /** The standard's {@code acknowledge} would commit each message by itself. */
  @Override
  public void acknowledge(List<Message> messages) throws JMSException {
    try {
      Set<Message> rest = new HashSet<>(messages);
      Message endOfRun = takeLeadingRun(rest);
      if (endOfRun != null) {
        // This covers all that were delivered before it, in one packet.
        core(endOfRun).acknowledge();
      }
      for (Message message : rest) {
        core(message).individualAcknowledge();
      }
      coreSession.commit();
    } catch (ActiveMQException failure) {
      throw ArtemisVendor.asJms(failure);
    }
  }

  /**
   * Removes the finished messages that no unfinished one precedes, and returns the last of them.
   */
  private @Nullable Message takeLeadingRun(Set<Message> finished) {
    Message last = null;
    synchronized (unacknowledged) {
      for (Iterator<Message> oldest = unacknowledged.iterator();
          oldest.hasNext();
          oldest.remove()) {
        Message message = oldest.next();
        if (!finished.remove(message)) {
          break;
        }
        last = message;
      }
      finished.forEach(unacknowledged::remove);
    }
    return last;
  }

  private static ClientMessage core(Message message) {
    return ((ActiveMQMessage) message).getCoreMessage();
  }

  /** A broker that dies with its consumer forgets the delivery, so its own deaths count instead. */
  @Override
  public int deliveryCount(Message message) throws JMSException {
    int count = core(message).getDeliveryCount();
    if (crashes != null && counted < MAX_SUSPECTS) {
      counted++;
      return count + crashes.since(message.getJMSTimestamp());
    }
    return count;
  }

  @Override
  public void close() throws JMSException {
    consumer.close();
    session.close();
  }
}
