package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.Backlog;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.UrlOptions;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.SslContext;
import org.apache.activemq.command.ActiveMQDestination;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.ActiveMQTopic;
import org.apache.activemq.transport.Transport;
import org.jspecify.annotations.Nullable;

/** ActiveMQ Classic. A topic is a virtual topic, so each subscription is a queue. */
final class ClassicVendor implements Vendor {
  private static final Pattern SUBSCRIPTION =
      Pattern.compile("Consumer\\.([^.]+)\\.VirtualTopic\\.ringway\\.topic\\.([^.]+)");

  private final List<ConnectionFactory> plain;
  private final List<ConnectionFactory> paced;
  private final boolean hasStatistics;

  private ClassicVendor(BrokerUrl url, Duration timeout) {
    UrlOptions options = new UrlOptions(url.options());
    options.allowOnly(List.of("tls", "ca", "statistics"));
    hasStatistics = options.choice("statistics", "false", "true").equals("true");
    SSLContext tls = options.tls().orElse(null);
    List<String> addresses = url.addresses(Jms.DEFAULT_PORT);
    plain = addresses.stream().map(to -> factory(url, to, tls, timeout, 500)).toList();
    paced = addresses.stream().map(to -> factory(url, to, tls, timeout, 1)).toList();
  }

  static Broker remote(BrokerUrl url, Duration timeout) {
    return new JmsBroker(new ClassicVendor(url, timeout), url, timeout);
  }

  private static ConnectionFactory factory(
      BrokerUrl url, String address, @Nullable SSLContext tls, Duration timeout, int prefetch) {
    String uri =
        "%s://%s?connectionTimeout=%s&daemon=true"
            .formatted(tls == null ? "tcp" : "ssl", address, Jms.millis(timeout));
    ActiveMQConnectionFactory factory =
        new ActiveMQConnectionFactory(url.user(), url.password(), uri) {
          @Override
          protected Transport createTransport() throws JMSException {
            SslContext before = SslContext.getCurrentSslContext();
            try {
              if (tls != null) {
                SslContext ours = new SslContext();
                ours.setSSLContext(tls);
                SslContext.setCurrentSslContext(ours);
              }
              return super.createTransport();
            } finally {
              SslContext.setCurrentSslContext(before);
            }
          }
        };
    factory.setCloseTimeout(Jms.millis(timeout));
    factory.setCopyMessageOnSend(false);
    factory.setAlwaysSessionAsync(false);
    factory.setWatchTopicAdvisories(false);
    factory.setCheckForDuplicates(false);
    factory.setTrustedPackages(List.of());
    factory.getPrefetchPolicy().setQueuePrefetch(prefetch);
    // By default, the client gives a message up after six redeliveries.
    factory.getRedeliveryPolicy().setMaximumRedeliveries(-1);
    return factory;
  }

  @Override
  public List<ConnectionFactory> factories(boolean wantsPaced) {
    return wantsPaced ? paced : plain;
  }

  @Override
  public ActiveMQDestination address(Destination destination) {
    String topic = "VirtualTopic." + Destination.topic(destination.name()).qualifiedName();
    return switch (destination.kind()) {
      case QUEUE, STORE -> new ActiveMQQueue(destination.qualifiedName());
      case REPLIES -> new ActiveMQTopic(destination.qualifiedName());
      case TOPIC -> new ActiveMQTopic(topic);
      case SUBSCRIPTION ->
          new ActiveMQQueue("Consumer." + destination.subscription() + "." + topic);
    };
  }

  @Override
  public void create(Session session, Destination destination) throws JMSException {
    ActiveMQDestination address = address(destination);
    if (address.isQueue()) {
      // The broker creates a producer's queue. A consumer would be sent messages.
      session.createProducer(address).close();
    }
  }

  @Override
  public boolean exists(Session session, Destination queue) throws JMSException {
    return ClassicStatus.queueNames(session).contains(address(queue).getPhysicalName());
  }

  @Override
  public Inflow consume(Connection connection, Destination source) throws JMSException {
    return new ClassicInflow(connection, address(source));
  }

  @Override
  public Backlog backlog(Session session, Destination destination) throws JMSException {
    if (hasStatistics) {
      return ClassicStatus.fromPlugin(session, address(destination));
    }
    return exists(session, destination)
        ? ClassicStatus.byBrowsing(session, address(destination))
        : Backlog.EMPTY;
  }

  @Override
  public List<Destination> sources(Session session) throws JMSException {
    return Jms.sourcesAmong(
        ClassicStatus.queueNames(session).stream()
            .map(name -> SUBSCRIPTION.matcher(name).replaceFirst("ringway.subscription.$2.$1")));
  }

  @Override
  public boolean isFull(Throwable failure) {
    return failure instanceof ResourceAllocationException;
  }

  @Override
  public void close() {}
}
