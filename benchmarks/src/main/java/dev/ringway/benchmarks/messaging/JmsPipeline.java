package dev.ringway.benchmarks.messaging;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.function.BooleanSupplier;

/** Artemis's or Classic's own client, with a large transaction for each sync at both ends. */
final class JmsPipeline implements Pipeline {
  private static final String QUEUE = "peer";
  private static final int BATCH = 2000;
  private static final int IDLE_MILLIS = 20;

  private final Tally tally;
  private final Connection sending;
  private final Connection receiving;
  private final Session session;
  private final MessageProducer producer;
  private final Thread consuming;
  private volatile boolean closed;

  JmsPipeline(ConnectionFactory factory, Tally tally) throws JMSException {
    this.tally = tally;
    sending = factory.createConnection();
    session = sending.createSession(Session.SESSION_TRANSACTED);
    producer = session.createProducer(session.createQueue(QUEUE));
    producer.setDisableMessageID(true);
    producer.setDisableMessageTimestamp(true);
    receiving = factory.createConnection();
    receiving.start();
    consuming = new Thread(this::consume, "jms-peer");
    consuming.start();
  }

  static byte[] bodyOf(Message message) throws JMSException {
    BytesMessage bytes = (BytesMessage) message;
    byte[] body = new byte[(int) bytes.getBodyLength()];
    bytes.readBytes(body);
    return body;
  }

  private void consume() {
    try (Session own = receiving.createSession(Session.SESSION_TRANSACTED)) {
      MessageConsumer consumer = own.createConsumer(own.createQueue(QUEUE));
      int uncommitted = 0;
      while (!closed) {
        Message message = consumer.receive(IDLE_MILLIS);
        if (message != null) {
          tally.handle(bodyOf(message));
          uncommitted++;
        }
        if (uncommitted >= (message == null ? 1 : BATCH)) {
          own.commit();
          uncommitted = 0;
        }
      }
    } catch (JMSException e) {
      tally.fail(e);
    }
  }

  @Override
  public void sendWhile(BooleanSupplier goOn) throws JMSException {
    for (int sent = 1; goOn.getAsBoolean(); sent++) {
      BytesMessage message = session.createBytesMessage();
      message.writeBytes(tally.next());
      producer.send(message);
      if (sent % BATCH == 0) {
        session.commit();
      }
    }
    session.commit();
  }

  @Override
  public void close() throws JMSException, InterruptedException {
    closed = true;
    consuming.join();
    sending.close();
    receiving.close();
  }
}
