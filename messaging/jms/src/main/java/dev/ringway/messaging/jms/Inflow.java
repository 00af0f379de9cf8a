package dev.ringway.messaging.jms;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.List;

/** A consumer whose messages are acknowledged one by one. One thread receives. */
interface Inflow extends AutoCloseable {
  /** Waits for the first message only. */
  List<Message> receive(int max, Duration wait) throws JMSException;

  /** Lets the broker send about that many messages ahead, of about that size each. */
  void prefetch(int messages, int bytesEach) throws JMSException;

  /** May be called beside {@link #receive}, by one other thread at a time. */
  void acknowledge(List<Message> messages) throws JMSException;

  default int deliveryCount(Message message) throws JMSException {
    return message.getIntProperty("JMSXDeliveryCount");
  }

  /** Gives back what is not acknowledged. */
  @Override
  void close() throws JMSException;
}
