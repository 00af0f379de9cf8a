package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.Backlog;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.activemq.advisory.AdvisorySupport;
import org.apache.activemq.command.ActiveMQDestination;
import org.apache.activemq.command.ActiveMQMessage;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.DestinationInfo;

/** Lists and measures ActiveMQ Classic's queues. */
final class ClassicStatus {
  /** Counting by browsing loads the messages into the broker's memory. */
  private static final int MAX_COUNTED = 10_000;

  private static final String STATISTICS = "ActiveMQ.Statistics.Destination.";

  private ClassicStatus() {}

  /** The broker tells a new subscriber of its advisories about every queue that it has. */
  static Set<String> queueNames(Session session) throws JMSException {
    Set<String> names = new HashSet<>();
    // With no dispatching thread on either side, all that was told has arrived when this returns.
    jakarta.jms.Topic advisories =
        session.createTopic(
            AdvisorySupport.QUEUE_ADVISORY_TOPIC.getPhysicalName()
                + "?consumer.dispatchAsync=false");
    try (MessageConsumer consumer = session.createConsumer(advisories)) {
      for (Message each = consumer.receiveNoWait(); each != null; each = consumer.receiveNoWait()) {
        if (((ActiveMQMessage) each).getDataStructure() instanceof DestinationInfo info
            && info.isAddOperation()) {
          names.add(info.getDestination().getPhysicalName());
        }
      }
    }
    return names;
  }

  static Backlog byBrowsing(Session session, ActiveMQDestination queue) throws JMSException {
    AtomicInteger depth = new AtomicInteger();
    AtomicLong oldest = new AtomicLong(Long.MAX_VALUE);
    Jms.browse(
        session,
        queue,
        message -> {
          oldest.accumulateAndGet(message.getJMSTimestamp(), Math::min);
          return depth.incrementAndGet() < MAX_COUNTED;
        });
    return depth.get() == 0
        ? Backlog.EMPTY
        : new Backlog(depth.get(), Instant.ofEpochMilli(oldest.get()));
  }

  /** Asks the statistics plugin, which ends its answer with an empty message. */
  static Backlog fromPlugin(Session session, ActiveMQDestination queue) throws JMSException {
    TemporaryQueue answers = session.createTemporaryQueue();
    Message question = session.createMessage();
    question.setJMSReplyTo(answers);
    question.setBooleanProperty(STATISTICS + "List.End.With.Null", true);
    question.setBooleanProperty(STATISTICS + "Include.First.Message.Timestamp", true);
    try (MessageConsumer consumer = session.createConsumer(answers);
        MessageProducer producer = session.createProducer(null)) {
      producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
      producer.send(new ActiveMQQueue(STATISTICS + queue.getPhysicalName()), question);
      if (!(consumer.receive() instanceof MapMessage answer)) {
        throw new JMSException("the connection was lost");
      }
      if (!answer.itemExists("size")) {
        return Backlog.EMPTY;
      }
      String oldest = "firstMessageTimestamp";
      return new Backlog(
          answer.getLong("size"),
          answer.itemExists(oldest) ? Instant.ofEpochMilli(answer.getLong(oldest)) : null);
    } finally {
      Jms.closeQuietly(answers::delete);
    }
  }
}
