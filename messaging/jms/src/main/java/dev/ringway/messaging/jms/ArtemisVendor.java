package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.Backlog;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.Destination;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.activemq.artemis.api.core.ActiveMQAddressExistsException;
import org.apache.activemq.artemis.api.core.ActiveMQAddressFullException;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQQueueExistsException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQDestination;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.jspecify.annotations.Nullable;

/** Artemis. A topic is a multicast address, and a subscription is a durable queue on it. */
final class ArtemisVendor implements Vendor {
  private final Duration timeout;
  private final ArtemisEndpoint endpoint;
  private final ArtemisManagement management = new ArtemisManagement();

  private ArtemisVendor(ArtemisEndpoint endpoint, Duration timeout) {
    this.endpoint = endpoint;
    this.timeout = timeout;
    // Fails now, and not at the first use, if the client is missing.
    List<ConnectionFactory> unused = factories(false);
  }

  static Broker remote(BrokerUrl url, Duration timeout) {
    return new JmsBroker(
        new ArtemisVendor(ArtemisEndpoint.remote(url, timeout), timeout), url, timeout);
  }

  static Broker embedded(BrokerUrl url, Duration timeout) {
    ArtemisEndpoint endpoint = EmbeddedArtemis.share(EmbeddedSettings.of(url));
    try {
      return new JmsBroker(new ArtemisVendor(endpoint, timeout), url, timeout);
    } catch (RuntimeException | Error failure) {
      endpoint.onClose().run();
      throw failure;
    }
  }

  private ConnectionFactory factory(TransportConfiguration transport, boolean paced) {
    ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(false, transport);
    factory.setUser(endpoint.user());
    factory.setPassword(endpoint.password());
    factory.setCallTimeout(Jms.millis(timeout));
    factory.setUseTopologyForLoadBalancing(false);
    if (paced) {
      factory.setConsumerWindowSize(1);
    }
    if (!endpoint.inProcess()) {
      factory.setClientFailureCheckPeriod(10_000);
      factory.setConnectionTTL(30_000);
    }
    return factory;
  }

  /** They are new each time, since one stalled handshake blocks all others of its factory. */
  @Override
  public List<ConnectionFactory> factories(boolean paced) {
    return endpoint.transports().stream().map(to -> factory(to, paced)).toList();
  }

  @Override
  public jakarta.jms.Destination address(Destination destination) {
    String name = destination.qualifiedName();
    ActiveMQDestination address =
        switch (destination.kind()) {
          case QUEUE, STORE -> ActiveMQDestination.createQueue(name);
          case TOPIC, REPLIES -> ActiveMQDestination.createTopic(name);
          case SUBSCRIPTION ->
              ActiveMQDestination.createQueue(addressOf(destination) + "::" + name);
        };
    // Or the client would create it, in a form that the broker deletes when it is idle.
    address.setCreated(true);
    return address;
  }

  @Override
  public void create(Session session, Destination destination) throws JMSException {
    ClientSession core = core(session);
    SimpleString address = SimpleString.of(addressOf(destination));
    Destination.Kind kind = destination.kind();
    boolean anycast = kind == Destination.Kind.QUEUE || kind == Destination.Kind.STORE;
    RoutingType routing = anycast ? RoutingType.ANYCAST : RoutingType.MULTICAST;
    try {
      boolean isNew = !core.addressQuery(address).isExists();
      if (endpoint.checked() && kind != Destination.Kind.REPLIES) {
        management.makeSafe(core, address.toString(), isNew);
      }
      if (isNew) {
        createAddress(core, address, routing);
      }
      if ((anycast || kind == Destination.Kind.SUBSCRIPTION) && !exists(session, destination)) {
        core.createQueue(
            QueueConfiguration.of(destination.qualifiedName())
                .setAddress(address)
                .setRoutingType(routing)
                .setDurable(true)
                .setAutoDelete(false)
                .setPurgeOnNoConsumers(false)
                .setLastValue(false)
                .setRingSize(-1L)
                .setNonDestructive(false)
                .setExclusive(false)
                .setMaxConsumers(-1)
                .setGroupRebalance(false));
      }
    } catch (ActiveMQQueueExistsException byAnother) {
      // That is as good.
    } catch (ActiveMQException failure) {
      throw asJms(failure);
    }
  }

  private static void createAddress(ClientSession core, SimpleString address, RoutingType routing)
      throws ActiveMQException {
    try {
      core.createAddress(address, routing, /* autoCreated= */ false);
    } catch (ActiveMQAddressExistsException byAnother) {
      // That is as good.
    }
  }

  @Override
  public boolean exists(Session session, Destination queue) throws JMSException {
    return query(session, queue).isExists();
  }

  @Override
  public Inflow consume(Connection connection, Destination source) throws JMSException {
    return new ArtemisInflow(connection, address(source), endpoint.crashes());
  }

  @Override
  public Backlog backlog(Session session, Destination destination) throws JMSException {
    ClientSession.QueueQuery queue = query(session, destination);
    if (!queue.isExists() || queue.getMessageCount() <= 0) {
      return Backlog.EMPTY;
    }
    AtomicReference<@Nullable Instant> oldest = new AtomicReference<>();
    Jms.browse(
        session,
        address(destination),
        first -> {
          oldest.set(Instant.ofEpochMilli(first.getJMSTimestamp()));
          return false;
        });
    return new Backlog(queue.getMessageCount(), oldest.get());
  }

  @Override
  public List<Destination> sources(Session session) throws JMSException {
    return Jms.sourcesAmong(management.queueNames(core(session)).stream());
  }

  @Override
  public boolean isFull(Throwable failure) {
    return failure instanceof ActiveMQAddressFullException;
  }

  @Override
  public void close() {
    endpoint.onClose().run();
  }

  private static ClientSession.QueueQuery query(Session session, Destination queue)
      throws JMSException {
    try {
      return core(session).queueQuery(SimpleString.of(queue.qualifiedName()));
    } catch (ActiveMQException failure) {
      throw asJms(failure);
    }
  }

  private static String addressOf(Destination destination) {
    return destination.kind() == Destination.Kind.SUBSCRIPTION
        ? Destination.topic(destination.name()).qualifiedName()
        : destination.qualifiedName();
  }

  static ClientSession core(Session session) {
    return ((ActiveMQSession) session).getCoreSession();
  }

  static JMSException asJms(Exception failure) {
    JMSException wrapped = new JMSException(failure.getMessage());
    wrapped.initCause(failure);
    return wrapped;
  }
}
