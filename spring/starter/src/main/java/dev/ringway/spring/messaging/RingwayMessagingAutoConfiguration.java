package dev.ringway.spring.messaging;

import static java.util.Objects.requireNonNull;

import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingBuilder;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.jdbc.Inbox;
import dev.ringway.messaging.jdbc.Outbox;
import dev.ringway.spring.RingwayProperties;
import dev.ringway.spring.WrongSetting;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.jdbc.datasource.DataSourceUtils;

/** Connects to the broker at {@code ringway.messaging.url}. An application's own beans win. */
@AutoConfiguration
@EnableConfigurationProperties(RingwayProperties.class)
public final class RingwayMessagingAutoConfiguration {
  private static final String URL = "ringway.messaging.url";

  RingwayMessagingAutoConfiguration() {}

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnMissingClass("dev.ringway.messaging.Messaging")
  @ConditionalOnProperty(URL)
  static class NoModule {
    NoModule() {
      throw new WrongSetting(
          "messaging.url",
          "messaging is not on the class path; add the dependency dev.ringway:ringway-messaging-jms, or for Kafka ringway-messaging-kafka");
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(Messaging.class)
  static class Connection {
    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnProperty(URL)
    Messaging ringwayMessaging(RingwayProperties all) {
      MessagingProperties properties = all.messaging();
      try {
        MessagingBuilder builder = Messaging.builder(requireNonNull(properties.url()));
        WrongSetting.check("messaging.timeout", properties.timeout(), builder::timeout);
        WrongSetting.check(
            "messaging.close-timeout", properties.closeTimeout(), builder::closeTimeout);
        WrongSetting.check(
            "messaging.max-message-size",
            properties.maxMessageSize(),
            size -> builder.maxMessageBytes((int) Math.min(size.toBytes(), Integer.MAX_VALUE)));
        return builder.build();
      } catch (IllegalArgumentException | IllegalStateException | MessagingException refusal) {
        throw new WrongSetting("messaging.url", refusal.getMessage());
      }
    }

    @Bean
    Listeners ringwayListeners(ConfigurableListableBeanFactory beans, RingwayProperties all) {
      return new Listeners(beans, all.messaging().required());
    }

    @Bean
    @Lazy
    BrokerMonitor ringwayBrokerMonitor(Messaging messaging, RingwayProperties all) {
      return new BrokerMonitor(messaging, all.messaging().monitorInterval());
    }
  }

  /** All lazy, so that only an application that uses them gets their tables. */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass({Inbox.class, DataSourceUtils.class})
  @Lazy
  static class Tables {
    @Bean
    @ConditionalOnMissingBean
    @DependsOnDatabaseInitialization
    Inbox ringwayInbox(DataSource database) throws SQLException {
      return Inbox.open(database);
    }

    @Bean
    @ConditionalOnMissingBean
    @DependsOnDatabaseInitialization
    Outbox ringwayOutbox(DataSource database, Messaging messaging) throws SQLException {
      return Outbox.open(database, messaging);
    }

    @Bean
    TransactionalOutbox ringwayTransactionalOutbox(Outbox outbox, DataSource database) {
      return new TransactionalOutbox(outbox, database);
    }
  }
}
