package dev.ringway.messaging.jms;

import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Backlog;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.HeldDeliveries;
import dev.ringway.messaging.spi.Receiver;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A broker that speaks Jakarta Messaging. Each sender and receiver has its own connection. */
final class JmsBroker implements Broker {
  private final Connector connector;
  private final Vendor vendor;
  private final Duration timeout;
  private final Map<Destination, JmsSender> senders = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable Connection> spare = new AtomicReference<>();

  private interface Work<T> {
    T run(Connection connection, Session session) throws JMSException;
  }

  JmsBroker(Vendor vendor, BrokerUrl url, Duration timeout) {
    this.vendor = vendor;
    this.timeout = timeout;
    connector = new Connector(vendor, url, timeout);
  }

  @Override
  public void create(Destination destination) {
    borrow(
        (connection, session) -> {
          connector.runInTime(() -> vendor.create(session, destination));
          return true;
        });
  }

  @Override
  public CompletableFuture<Void> send(
      Destination destination, @Nullable String key, byte[] message, long deadline) {
    boolean reply = destination.kind() == Destination.Kind.REPLIES;
    return senders
        .computeIfAbsent(
            reply ? Jms.TRANSIENT_TOPIC : destination, to -> new JmsSender(connector, to))
        .send(reply ? destination.name() : key, message, deadline);
  }

  @Override
  public Optional<MessagingException> sendProblem(Destination destination) {
    return Optional.ofNullable(senders.get(destination)).flatMap(JmsSender::problem);
  }

  @Override
  public Receiver receive(Destination source, HeldDeliveries held) {
    boolean replies = source.kind() == Destination.Kind.REPLIES;
    Connection connection = connector.connect(/* paced= */ !replies);
    try {
      return connector.inTime(
          () ->
              replies
                  ? new ReplyReceiver(connector, connection, source)
                  : new JmsReceiver(connector, connection, source, held, new Peers(this, source)));
    } catch (MessagingException failure) {
      connector.disconnect(connection);
      throw failure;
    }
  }

  @Override
  public void browse(Destination store, Predicate<byte[]> visitor) {
    borrow(
        (connection, session) -> {
          if (connector.inTime(() -> vendor.exists(session, store))) {
            Jms.browse(session, vendor.address(store), message -> visitor.test(Jms.bytes(message)));
          }
          return true;
        });
  }

  @Override
  public void remove(Destination store, Predicate<byte[]> which) {
    Removal removal = new Removal(which);
    browse(
        store,
        bytes -> {
          removal.survey(bytes);
          return true;
        });
    if (!removal.hasMatches()) {
      return;
    }
    borrow(
        (connection, session) -> {
          try (Inflow inflow = vendor.consume(connection, store)) {
            removal.run(
                inflow, kept -> send(store, null, kept, System.nanoTime() + timeout.toNanos()));
          }
          return true;
        });
  }

  @Override
  public Backlog backlog(Destination destination) {
    return borrow(
        (connection, session) -> connector.inTime(() -> vendor.backlog(session, destination)));
  }

  @Override
  public List<Destination> sources() {
    return borrow((connection, session) -> connector.inTime(() -> vendor.sources(session)));
  }

  /** Runs work on the spare connection if that is free and alive, or else on a new one. */
  private <T> T borrow(Work<T> work) {
    Connection connection = spare.getAndSet(null);
    Session session = connection == null ? null : sessionIfAlive(connection);
    try {
      if (connection == null || session == null) {
        connection = connector.connect(/* paced= */ false);
        Connection fresh = connection;
        session = connector.inTime(() -> fresh.createSession(Session.AUTO_ACKNOWLEDGE));
      }
      T result = work.run(connection, session);
      session.close();
      connection = spare.getAndSet(connection);
      return result;
    } catch (JMSException | JMSRuntimeException failure) {
      throw connector.translate(failure);
    } finally {
      connector.disconnect(connection);
    }
  }

  private @Nullable Session sessionIfAlive(Connection connection) {
    try {
      return connector.inTime(() -> connection.createSession(Session.AUTO_ACKNOWLEDGE));
    } catch (MessagingException lost) {
      connector.disconnect(connection);
      return null;
    }
  }

  @Override
  public void close() {
    connector.threads.shutdownNow();
    senders.values().forEach(JmsSender::close);
    connector.disconnect(spare.getAndSet(null));
    connector.close();
  }
}
