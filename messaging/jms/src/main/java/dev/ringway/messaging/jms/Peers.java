package dev.ringway.messaging.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.Destination;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The notices between the consumers of one source. They only even out the load: a lost one costs
 * neither a message nor its order.
 */
final class Peers {
  /** Long enough for every consumer to hear the notice and leave. */
  private static final long ABSENCE_NANOS = Duration.ofMillis(250).toNanos();

  private static final long SEND_NANOS = Duration.ofSeconds(10).toNanos();
  private static final String LEAVE = "leave";
  private static final String JOINED = "joined ";

  private final String ownJoin = JOINED + UUID.randomUUID();
  private final Broker broker;
  private final Destination everyone;
  private final AtomicBoolean joined = new AtomicBoolean();
  private final AtomicBoolean askedToLeave = new AtomicBoolean();
  private volatile long returnAt = System.nanoTime();

  Peers(Broker broker, Destination source) {
    this.broker = broker;
    everyone = Destination.replies(source.qualifiedName());
  }

  void listenOn(Connection connection, Vendor vendor) throws JMSException {
    Jms.listen(connection, vendor, everyone).setMessageListener(this::hear);
  }

  void announceJoin() {
    tell(ownJoin);
  }

  /** Asks every consumer, this one too, to leave and come back. */
  void askToLeave() {
    tell(LEAVE);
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

  /** Never on the consumer's connection: a full broker would block it, when it is needed most. */
  private void tell(String notice) {
    Future<?> unused =
        broker.send(everyone, null, notice.getBytes(UTF_8), System.nanoTime() + SEND_NANOS);
  }

  private void hear(Message message) {
    try {
      String notice = new String(Jms.bytes(message), UTF_8);
      if (notice.equals(LEAVE)) {
        returnAt = System.nanoTime() + ABSENCE_NANOS;
        askedToLeave.set(true);
      } else if (notice.startsWith(JOINED) && !notice.equals(ownJoin)) {
        joined.set(true);
      }
    } catch (JMSException unreadable) {
      // It is not one of Ringway's.
    }
  }
}
