package dev.ringway.spring;

import static dev.ringway.spring.Rig.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.ClientBuilder;
import dev.ringway.client.RingwayClient;
import dev.ringway.node.Node;
import dev.ringway.testkit.Ports;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.support.NoOpCacheManager;
import org.springframework.context.annotation.Configuration;

class StartTest {
  @Configuration(proxyBeanMethods = false)
  @EnableCaching
  static class Application {}

  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withUserConfiguration(Application.class)
          .withConfiguration(
              AutoConfigurations.of(
                  RingwayAutoConfiguration.class,
                  RingwayActuatorAutoConfiguration.class,
                  CacheAutoConfiguration.class));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      backend=nodes | ringway.servers: no servers are named
      servers=nowhere | ringway.servers: 'nowhere' is not one server's address; write host:port
      SERVER zookeeper=SERVER | keep one of the two
      zookeeper=SERVER | ringway.pool: ZooKeeper may hold several rings
      SERVER timeout=0 | ringway.timeout: timeout is PT0S; use 2 ms to
      SERVER user=app | ringway.password: ringway.user has no password
      SERVER tls.ca=missing.pem | ringway.tls.ca: cannot read
      SERVER tls.key=pom.xml | ringway.tls.certificate: a client's certificate and its key go together
      SERVER defaults.jitter=2 | ringway.defaults.jitter: jitter is 2.0; use 0 to 0.9
      SERVER caches.userNames.lease=1ms | ringway.caches.userNames.lease: lease is
      SERVER defaults.break-on=java.lang.String | java.lang.String is no exception
      SERVER backend=memcached defaults.near-entries=10 | set near-max-age
      SERVER caches.books.ttl=1m | [ringway.caches.books.ttl] were left unbound
      """)
  void aWrongValueStopsTheStart(String settings, String message) {
    String server = "127.0.0.1:" + Ports.free();
    String[] properties =
        Stream.of(settings.split(" ", -1))
            .map(
                each ->
                    "ringway."
                        + each.replaceFirst("^SERVER", "servers=SERVER").replace("SERVER", server))
            .toArray(String[]::new);
    runner
        .withPropertyValues(properties)
        .run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining(message));
  }

  @Test
  void aWrongValueIsShownWithoutAStackTrace() {
    var application =
        new SpringApplicationBuilder(Rig.Application.class).properties("ringway.servers=nowhere");

    String log =
        Output.during(
            () -> assertThatThrownBy(application::run).hasRootCauseInstanceOf(WrongSetting.class));

    assertThat(log)
        .contains("APPLICATION FAILED TO START", "Correct ringway.servers")
        .doesNotContain("\tat ");
  }

  @Test
  void anEmbeddedNodeNamesTheDependencyThatItNeeds() {
    runner
        .withClassLoader(new FilteredClassLoader(Node.class))
        .withPropertyValues("ringway.embedded=true")
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasMessageContaining("dev.ringway:ringway-node, in test scope"));
  }

  @Test
  void anApplicationsOwnManagerWinsAndNeedsNoServers() {
    runner
        .withBean(ConcurrentMapCacheManager.class)
        .run(
            context -> {
              assertThat(context)
                  .hasSingleBean(CacheManager.class)
                  .doesNotHaveBean(RingwayClient.class);
              assertThat(context)
                  .getBean(CacheInterceptor.class)
                  .isExactlyInstanceOf(CacheInterceptor.class);
            });
  }

  @Test
  void springsOwnChoiceOfACacheWins() {
    runner
        .withPropertyValues("spring.cache.type=none")
        .run(context -> assertThat(context).hasSingleBean(NoOpCacheManager.class));
  }

  @Test
  void anApplicationsOwnClientServesTheCaches() {
    try (EmbeddedNode node = new EmbeddedNode()) {
      runner
          .withBean(
              RingwayClient.class,
              () ->
                  RingwayClient.builder()
                      .nodes(node.address())
                      .timeout(Duration.ofMinutes(1))
                      .connect())
          .withPropertyValues("ringway.servers=127.0.0.1:" + Ports.free())
          .run(
              context -> {
                Rig.awaitWhole(context.getBean(RingwayClient.class));
                Cache cache = context.getBean(RingwayCacheManager.class).getCache("books");
                cache.put(1, "one");
                assertThat(cache.get(1, String.class)).isEqualTo("one");
              });
    }
  }

  @Test
  void aCustomizerHasTheLastWord() {
    RingwayCustomizer tiny =
        new RingwayCustomizer() {
          @Override
          public void customizeClient(ClientBuilder client) {
            client.maxValueBytes(1);
          }
        };
    runner
        .withBean(RingwayCustomizer.class, () -> tiny)
        .withPropertyValues(Rig.PATIENT)
        .withPropertyValues("ringway.embedded=true", "ringway.max-value-size=1MB")
        .run(
            context -> {
              Rig.awaitWhole(context.getBean(RingwayClient.class));
              assertThatThrownBy(
                      () -> context.getBean(CacheManager.class).getCache("books").put(1, "one"))
                  .hasMessageContaining("maxValueBytes is 1;");
            });
  }

  @Test
  void healthIsDownOnlyIfTheRingIsRequired() {
    for (boolean required : List.of(false, true)) {
      runner
          .withPropertyValues(
              "ringway.servers[0]=127.0.0.1:" + Ports.free(), "ringway.required=" + required)
          .run(
              context -> {
                HealthIndicator indicator = context.getBean(RingwayHealthIndicator.class);
                soon().until(() -> indicator.health().getDetails().get("ring").equals("down"));
                assertThat(indicator.health().getStatus())
                    .isEqualTo(required ? Status.DOWN : Status.UP);
              });
    }
  }
}
