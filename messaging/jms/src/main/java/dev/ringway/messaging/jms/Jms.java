package dev.ringway.messaging.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.messaging.spi.Destination;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.time.Duration;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How Ringway's bytes and keys travel in the standard's messages. */
final class Jms {
  /** Carries replies and consumers' notices. Selectors on {@link #RECIPIENT} sort them out. */
  static final Destination TRANSIENT_TOPIC = Destination.replies("all");

  static final int DEFAULT_PORT = 61616;
  static final String RECIPIENT = "ringwayTo";
  static final String GROUP = "JMSXGroupID";

  /** Keys share groups, which bounds the broker's memory. ActiveMQ Classic tracks only 1,024. */
  private static final List<String> GROUPS =
      IntStream.range(0, 1000).mapToObj(Integer::toString).toList();

  private static final Logger LOG = LoggerFactory.getLogger(Jms.class);

  private Jms() {}

  /** Every version of Ringway must give a key the same group. */
  static String groupOf(String key) {
    return GROUPS.get(Math.floorMod(key.hashCode(), GROUPS.size()));
  }

  /** To the clients, zero means for ever. */
  static int millis(Duration time) {
    return (int) Math.max(1, Math.min(Integer.MAX_VALUE, time.toMillis()));
  }

  static List<Destination> sourcesAmong(Stream<String> qualifiedNames) {
    return qualifiedNames
        .flatMap(name -> Destination.ofQualifiedName(name).stream())
        .filter(each -> each.kind() == Destination.Kind.QUEUE || !each.subscription().isEmpty())
        .toList();
  }

  /** Subscribes to the transient messages for one recipient, in a session of its own. */
  static MessageConsumer listen(Connection connection, Vendor vendor, Destination recipient)
      throws JMSException {
    Session session = connection.createSession(Session.DUPS_OK_ACKNOWLEDGE);
    vendor.create(session, TRANSIENT_TOPIC);
    return session.createConsumer(
        vendor.address(TRANSIENT_TOPIC), RECIPIENT + " = '" + recipient.name() + "'");
  }

  /** Reads any message. Another program's object message is never deserialized. */
  static byte[] bytes(Message message) throws JMSException {
    if (message instanceof BytesMessage stored) {
      byte[] bytes = new byte[Math.toIntExact(stored.getBodyLength())];
      stored.readBytes(bytes);
      return bytes;
    }
    String text =
        message instanceof TextMessage foreign
            ? Objects.requireNonNullElse(foreign.getText(), "")
            : "(a " + message.getClass().getSimpleName() + ", which Ringway does not read)";
    return text.getBytes(UTF_8);
  }

  /** Shows the messages that wait in a queue, oldest first, until the visitor returns false. */
  static void browse(Session session, jakarta.jms.Destination queue, Visitor visitor)
      throws JMSException {
    try (QueueBrowser browser = session.createBrowser((jakarta.jms.Queue) queue)) {
      Enumeration<?> messages = browser.getEnumeration();
      boolean more = true;
      while (more && messages.hasMoreElements()) {
        Message message = (Message) messages.nextElement();
        more = message != null && visitor.visit(message);
      }
    }
  }

  interface Visitor {
    boolean visit(Message message) throws JMSException;
  }

  static void closeQuietly(@Nullable AutoCloseable resource) {
    try {
      if (resource != null) {
        resource.close();
      }
    } catch (Exception alreadyBroken) {
      LOG.debug("Cannot close {}", resource.getClass().getSimpleName(), alreadyBroken);
    }
  }
}
