package dev.ringway.messaging.jms;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.ActiveMQMessageConsumer;
import org.apache.activemq.ActiveMQSession;
import org.apache.activemq.command.ActiveMQDestination;
import org.apache.activemq.command.ActiveMQMessage;
import org.apache.activemq.command.ConsumerControl;
import org.apache.activemq.command.RemoveInfo;

/**
 * A consumer on ActiveMQ Classic.
 *
 * <p>That broker puts the messages that a consumer gives back at the end of a list of returned
 * ones, which it sends out before all others. If the list has later messages of the same group,
 * their order is broken. So this class takes a whole run of returned messages, and sorts it.
 */
final class ClassicInflow implements Inflow {
  /** A run that no fresh message follows has ended after this long. */
  private static final int QUIET_MILLIS = 500;

  /** Lets the other consumers claim their share of the returned groups. */
  private static final long PAUSE_PER_GROUP = Duration.ofMillis(2).toNanos();

  private final ActiveMQConnection connection;
  private final ActiveMQDestination source;
  private final Session session;
  private final ActiveMQMessageConsumer consumer;
  private final Deque<Message> sorted = new ArrayDeque<>();

  ClassicInflow(Connection connection, ActiveMQDestination source) throws JMSException {
    this.connection = (ActiveMQConnection) connection;
    this.source = source;
    session = connection.createSession(false, ActiveMQSession.INDIVIDUAL_ACKNOWLEDGE);
    consumer = (ActiveMQMessageConsumer) session.createConsumer(source);
  }

  @Override
  public List<Message> receive(int max, Duration wait) throws JMSException {
    List<Message> messages = new ArrayList<>();
    while (messages.size() < max) {
      if (!sorted.isEmpty()) {
        messages.add(sorted.remove());
        continue;
      }
      Message message =
          messages.isEmpty() ? consumer.receive(Jms.millis(wait)) : consumer.receiveNoWait();
      if (message == null) {
        break;
      }
      if (message.getJMSRedelivered() && message.getStringProperty(Jms.GROUP) != null) {
        sortRunFrom(message);
      } else {
        messages.add(message);
      }
    }
    return messages;
  }

  private void sortRunFrom(Message first) throws JMSException {
    List<Message> run = new ArrayList<>();
    Set<String> groups = new HashSet<>();
    Message message = first;
    while (message != null) {
      run.add(message);
      if (groups.add(String.valueOf(message.getStringProperty(Jms.GROUP)))) {
        LockSupport.parkNanos(PAUSE_PER_GROUP);
      }
      message = message.getJMSRedelivered() ? consumer.receive(QUIET_MILLIS) : null;
    }
    if (connection.isTransportFailed()) {
      throw new JMSException("the connection was lost");
    }
    run.sort(
        Comparator.comparingLong(
            each -> ((ActiveMQMessage) each).getMessageId().getBrokerSequenceId()));
    sorted.addAll(run);
  }

  @Override
  public void prefetch(int messages, int bytesEach) throws JMSException {
    ConsumerControl control = new ConsumerControl();
    control.setConsumerId(consumer.getConsumerId());
    control.setDestination(source);
    control.setPrefetch(messages);
    connection.asyncSendPacket(control);
  }

  @Override
  public void acknowledge(List<Message> messages) throws JMSException {
    for (Message message : messages) {
      message.acknowledge();
    }
  }

  /** Leaves as a lost consumer does, so that the prefetched messages are marked as returned too. */
  @Override
  public void close() throws JMSException {
    consumer.dispose();
    RemoveInfo leave = new RemoveInfo(consumer.getConsumerId());
    leave.setLastDeliveredSequenceId(RemoveInfo.LAST_DELIVERED_UNKNOWN);
    connection.syncSendPacket(leave);
    session.close();
  }
}
