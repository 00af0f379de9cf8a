package dev.ringway.session.boot;

import static java.util.Objects.requireNonNullElse;

import dev.ringway.client.RingwayClient;
import dev.ringway.replicated.ReplicatedMember;
import dev.ringway.session.SessionFilter;
import dev.ringway.session.SessionFilterBuilder;
import dev.ringway.session.SessionKind;
import dev.ringway.session.store.LocalStore;
import dev.ringway.spring.ClientSetup;
import dev.ringway.spring.RingwayProperties;
import dev.ringway.spring.WrongSetting;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import jakarta.servlet.DispatcherType;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.session.web.http.SessionRepositoryFilter;

/** Puts the session filter in front of a servlet application. An application's own filter wins. */
@AutoConfiguration(afterName = "dev.ringway.spring.RingwayAutoConfiguration")
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnMissingBean(
    value = SessionFilter.class,
    parameterizedContainer = FilterRegistrationBean.class)
@Import(ReplicatedConfiguration.class)
@EnableConfigurationProperties(SessionProperties.class)
public final class SessionAutoConfiguration {
  SessionAutoConfiguration() {}

  /** Not a {@code RingwayClient} bean, which the caches would take for theirs. */
  record OwnRing(@Nullable RingwayClient client) implements AutoCloseable {
    @Override
    public void close() {
      if (client != null) {
        client.close();
      }
    }
  }

  @Bean
  OwnRing ringwaySessionRing(SessionProperties properties) {
    RingwayProperties ring = properties.ring();
    boolean isUsed = properties.store() == SessionKind.SERVER;
    return new OwnRing(ring != null && isUsed ? ClientSetup.connect(ring, "session.ring") : null);
  }

  @Bean
  @ConditionalOnProperty(name = "ringway.session.store", havingValue = "sticky")
  LocalStore ringwayLocalSessions(SessionProperties properties) {
    var size = properties.maxMemory();
    try {
      return size == null ? new LocalStore() : new LocalStore(size.toBytes());
    } catch (IllegalArgumentException refusal) {
      throw new WrongSetting("session.max-memory", refusal.getMessage());
    }
  }

  @Bean
  FilterRegistrationBean<SessionFilter> ringwaySessionFilter(
      SessionProperties properties,
      RingwayProperties common,
      OwnRing ownRing,
      Environment environment,
      ConfigurableBeanFactory beans) {
    SessionFilterBuilder builder = SessionFilter.builder().sharedObjects(new SingletonBeans(beans));
    List<String> packages =
        AutoConfigurationPackages.has(beans)
            ? AutoConfigurationPackages.get(beans).stream().filter(name -> !name.isEmpty()).toList()
            : List.of();
    builder.allowPackages(packages.toArray(String[]::new));
    WrongSetting.check(
        "allowed-packages",
        common.allowedPackages().toArray(String[]::new),
        builder::allowPackages);
    String name =
        environment.getProperty(
            "spring.application.name", packages.isEmpty() ? "application" : packages.get(0));
    WrongSetting.check(
        "session.namespace", requireNonNullElse(properties.namespace(), name), builder::namespace);
    copyServerSettings(Binder.get(environment), builder);

    var registration = new FilterRegistrationBean<SessionFilter>();
    registration.setOrder(SessionRepositoryFilter.DEFAULT_ORDER);
    registration.setDispatcherTypes(
        DispatcherType.REQUEST, DispatcherType.ERROR, DispatcherType.ASYNC);
    registration.setEnabled(properties.store() != SessionKind.NONE);
    registration.setFilter(
        switch (properties.store()) {
          case SERVER ->
              builder.server(clientOf(ownRing, beans.getBeanProvider(RingwayClient.class))).build();
          case COOKIE -> {
            WrongSetting.check("session.keys", properties.keys(), builder::cookie);
            yield builder.build();
          }
          case STICKY -> builder.store(beans.getBean(LocalStore.class)).build();
          case REPLICATED -> replicated(builder, beans).build();
          case NONE -> new SessionFilter();
        });
    return registration;
  }

  private static SessionFilterBuilder replicated(SessionFilterBuilder builder, BeanFactory beans) {
    try {
      return builder.replicated(beans.getBean(ReplicatedMember.class));
    } catch (NoClassDefFoundError missing) {
      throw new WrongSetting(
          "session.store", "'replicated' needs the dependency dev.ringway:ringway-replicated");
    }
  }

  private static RingwayClient clientOf(OwnRing ownRing, ObjectProvider<RingwayClient> shared) {
    RingwayClient client = ownRing.client() != null ? ownRing.client() : shared.getIfAvailable();
    if (client == null) {
      throw new WrongSetting(
          "servers",
          "sessions are kept on a ring, and no servers are named; list them as host:port, or set ringway.session.store to cookie, sticky, replicated or none");
    }
    return client;
  }

  /** The servlet context has the cookie's other settings. It lacks these, or rounds them. */
  private static void copyServerSettings(Binder binder, SessionFilterBuilder builder) {
    Stream.of("spring.session.timeout", "server.servlet.session.timeout")
        .flatMap(name -> Stream.ofNullable(binder.bind(name, String.class).orElse(null)))
        .findFirst()
        .ifPresent(text -> builder.timeout(DurationStyle.detectAndParse(text, ChronoUnit.SECONDS)));
    String sameSite =
        binder.bind("server.servlet.session.cookie.same-site", String.class).orElse(null);
    if (sameSite != null && !sameSite.equalsIgnoreCase("omitted")) {
      builder.sameSite(sameSite);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  @ConditionalOnProperty(name = "ringway.session.store", havingValue = "sticky")
  static class Meters {
    @Bean
    MeterBinder ringwaySessionMeters(LocalStore store) {
      return registry ->
          Gauge.builder("ringway.sessions.live", store, LocalStore::count)
              .description("Sessions that this server alone holds")
              .register(registry);
    }
  }
}
