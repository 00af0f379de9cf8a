package dev.ringway.spring.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.spring.RingwayProperties;
import dev.ringway.spring.messaging.Shop.Order;
import dev.ringway.testkit.Manual;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.ScratchFolder;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.actuate.endpoint.SanitizableData;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** One application on embedded Artemis and H2, and some that must not start. */
class MessagingTest {
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Manual MANUAL = Manual.page("spring-messaging.md");
  private static final ApplicationContextRunner ANOTHER =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  RingwayMessagingAutoConfiguration.class,
                  RingwayMessagingActuatorAutoConfiguration.class));

  private static final MeterRegistry meters = new SimpleMeterRegistry();
  private static ScratchFolder folder;
  private static String url;
  private static AnnotationConfigApplicationContext shop;
  private static Messaging messaging;
  private static JdbcTemplate jdbc;

  @EnableTransactionManagement
  @ImportAutoConfiguration({
    RingwayMessagingAutoConfiguration.class,
    RingwayMessagingActuatorAutoConfiguration.class
  })
  static class Application {
    @Bean
    DataSource database() {
      return new DriverManagerDataSource(
          "jdbc:h2:mem:messaging;DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=60000");
    }

    @Bean
    JdbcTransactionManager transactions(DataSource database) {
      return new JdbcTransactionManager(database);
    }

    @Bean
    JdbcTemplate jdbc(DataSource database) {
      JdbcTemplate template = new JdbcTemplate(database);
      template.execute(
          """
          CREATE TABLE orders (customer VARCHAR(20), item VARCHAR(20));
          CREATE TABLE bills (customer VARCHAR(20), item VARCHAR(20));
          CREATE TABLE totals AS SELECT 0 AS clicks
          """);
      return template;
    }
  }

  record Flaky(JdbcTemplate jdbc) {
    @RingwayListener(queue = "flaky", once = true, attempts = "2", retryDelay = "10ms")
    List<Order> handle(Message<List<Order>> message) throws IOException {
      Order order = message.value().get(0);
      jdbc.update("INSERT INTO bills VALUES (?, ?)", order.customer(), "" + message.attempt());
      if (message.attempt() == 1 || order.item().equals("poison")) {
        throw new IOException("out of " + order.item());
      }
      return message.value();
    }
  }

  @BeforeAll
  static void start() {
    folder = ScratchFolder.create();
    url = MANUAL.examples("properties").get(0).strip().replace("ringway-data", "" + folder.path());
    shop = new AnnotationConfigApplicationContext();
    TestPropertyValues.of(
            url, "ringway.messaging.timeout=90s", "ringway.messaging.monitor-interval=200ms")
        .applyTo(shop);
    shop.register(Application.class, Shop.Orders.class, Shop.Billing.class, Flaky.class);
    shop.refresh();
    shop.getBeansOfType(MeterBinder.class).values().forEach(binder -> binder.bindTo(meters));
    messaging = shop.getBean(Messaging.class);
    jdbc = shop.getBean(JdbcTemplate.class);
  }

  @AfterAll
  static void stop() {
    shop.close();
    folder.close();
  }

  private static ConditionFactory soon() {
    return Awaitility.await()
        .dontCatchUncaughtExceptions()
        .ignoreExceptions()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(25))
        .atMost(PATIENCE);
  }

  private static List<String> billsOf(String customer) {
    return jdbc.queryForList("SELECT item FROM bills WHERE customer = ?", String.class, customer);
  }

  private static Health health(ApplicationContext context) {
    return context.getBean(HealthIndicator.class).health();
  }

  @Test
  void anEventGoesOutOnlyWithASpringTransactionThatCommits() {
    Shop.Orders orders = shop.getBean(Shop.Orders.class);
    assertThatThrownBy(() -> orders.place(new Order("ada", "x".repeat(30))))
        .isInstanceOf(DataIntegrityViolationException.class);
    orders.place(new Order("ada", "tea"));

    soon().until(() -> !billsOf("ada").isEmpty());
    assertThat(billsOf("ada")).containsExactly("tea");
    assertThat(messaging.admin().status("orders/billing").deadLetters()).isZero();
    assertThatThrownBy(
            () -> shop.getBean(TransactionalOutbox.class).queue("q", Codecs.text()).add("v"))
        .hasMessageContaining("call this from a @Transactional method");
  }

  /** That is when a {@code @TransactionalEventListener} runs, with the connection still bound. */
  @Test
  void anEventIsRefusedOnceItsTransactionHasEnded() {
    var events = shop.getBean(TransactionalOutbox.class).queue("too-late", Codecs.text());
    AtomicReference<Throwable> refusal = new AtomicReference<>();

    new TransactionTemplate(shop.getBean(JdbcTransactionManager.class))
        .executeWithoutResult(
            transaction -> {
              transaction.setRollbackOnly();
              TransactionSynchronizationManager.registerSynchronization(
                  new TransactionSynchronization() {
                    @Override
                    public void afterCompletion(int status) {
                      refusal.set(catchThrowable(() -> events.add("v")));
                    }
                  });
            });

    assertThat(refusal.get()).hasMessageContaining("there is no transaction");
  }

  @Test
  void copiesInBatchesCountOnce() {
    MessageQueue<String> clicks = messaging.queue("clicks", Codecs.text());
    Stream.of("a", "b", "a", "c", "b").forEach(id -> clicks.message("/").id(id).send().join());

    soon().until(() -> messaging.admin().status("clicks").depth() == 0);
    assertThat(jdbc.queryForObject("SELECT clicks FROM totals", Integer.class)).isEqualTo(3);
  }

  @Test
  void whatAListenerReturnsIsTheResult() {
    var quote = messaging.queue("quotes", Codecs.json(Order.class)).message(new Order("bo", "pot"));

    assertThat(quote.request(Codecs.json(Integer.class), PATIENCE).join()).isEqualTo(300);
  }

  @Test
  void aFailedCallIsRolledBackAndACopyGetsTheStoredResult() {
    String json = "[{\"customer\":\"cy\",\"item\":\"cup\"}]";
    for (int copy = 0; copy < 2; copy++) {
      var request = messaging.queue("flaky", Codecs.text()).message(json).id("same");
      assertThat(request.request(Codecs.text(), PATIENCE).join()).isEqualTo(json);
    }
    assertThat(billsOf("cy")).containsExactly("2");
  }

  @Test
  void depthAgeAndFailuresAreMeasured() {
    messaging.queue("unattended", Codecs.text()).send("waits").join();
    messaging
        .queue("flaky", Codecs.text())
        .send("[{\"customer\":\"di\",\"item\":\"poison\"}]")
        .join();

    soon().until(() -> gauge("ringway.queue.dead.letters", "flaky") == 1);
    soon().until(() -> gauge("ringway.queue.depth", "unattended") == 1);
    soon().until(() -> gauge("ringway.queue.age", "unattended") > 0);
    soon().until(() -> counter("ringway.messages.dead.lettered", "flaky") == 1);
    soon().until(() -> meters.get("ringway.outbox.depth").gauge().value() == 0);
    assertThat(counter("ringway.messages.handler.failures", "flaky")).isGreaterThanOrEqualTo(2);
    assertThat(billsOf("di")).isEmpty();
    assertThat(health(shop).getDetails())
        .containsEntry("broker", "answering")
        .containsEntry("deadLetters", 1L);
    assertThat(meters.getMeters())
        .allSatisfy(
            meter -> assertThat(MANUAL.text()).contains("`" + meter.getId().getName() + "`"));
  }

  private static double gauge(String meter, String name) {
    return meters.get(meter).tag("name", name).gauge().value();
  }

  private static double counter(String meter, String name) {
    return meters.get(meter).tag("name", name).functionCounter().count();
  }

  static class Late {
    final List<String> received = new CopyOnWriteArrayList<>();

    @RingwayListener(queue = "late")
    void handle(String text) {
      received.add(text);
    }
  }

  @Test
  void anApplicationStartsWhileItsBrokerIsDownUnlessThatIsRequired() {
    int port = Ports.free();
    String remote = "artemis://shop:sesame@127.0.0.1:" + port;
    ApplicationContextRunner runner =
        ANOTHER
            .withBean(Late.class)
            .withPropertyValues("ringway.messaging.url=" + remote, "ringway.messaging.timeout=2s");
    runner
        .withPropertyValues("ringway.messaging.required=true", "ringway.messaging.timeout=200ms")
        .run(
            app ->
                assertThat(app)
                    .getFailure()
                    .rootCause()
                    .hasMessageContaining("ringway.messaging.url")
                    .hasMessageNotContaining("sesame"));
    runner.run(
        app -> {
          assertThat(health(app).getStatus()).isEqualTo(Status.UP);
          assertThat(health(app).getDetails())
              .containsEntry("broker", "down")
              .containsEntry("listenersNotStarted", List.of("late"));
          var shown = new SanitizableData(null, "ringway.messaging.url", remote);
          assertThat(
                  ""
                      + health(app)
                      + app.getBean(RingwayProperties.class).messaging()
                      + app.getBean(SanitizingFunction.class).applyUnlessFiltered(shown).getValue())
              .doesNotContain("sesame");

          String broker = "embedded://shop:sesame@%s/late?listen=%d".formatted(folder.path(), port);
          try (Messaging back = Messaging.builder(broker).timeout(PATIENCE).build()) {
            back.queue("late", Codecs.text()).send("hello").join();
            soon().until(() -> app.getBean(Late.class).received.contains("hello"));
            app.close();
          }
        });
  }

  static class Async {
    @RingwayListener(queue = "q")
    CompletableFuture<String> handle(String text) {
      return new CompletableFuture<>();
    }
  }

  static class Nowhere {
    @RingwayListener(topic = "t")
    void handle(String text) {}
  }

  static class Many {
    @RingwayListener(queue = "q", concurrency = "many")
    void handle(String text) {}
  }

  @Test
  void whatWillNotDoStopsTheStartWithItsCauseAndFix() {
    ApplicationContextRunner connected = ANOTHER.withPropertyValues(url);
    refuses(connected.withBean(Async.class), "Async.handle: its message would be acknowledged");
    refuses(connected.withBean(Nowhere.class), "or a topic and a subscription");
    refuses(connected.withBean(Many.class), "concurrency is 'many'");
    refuses(ANOTHER.withBean(Late.class), "Late.handle is a listener, and no broker is named");
    refuses(ANOTHER.withPropertyValues("ringway.messaging.url=x"), "cannot read the broker URL");
    refuses(
        connected.withClassLoader(new FilteredClassLoader(Messaging.class)),
        "add the dependency dev.ringway:ringway-messaging-jms");
  }

  private static void refuses(ApplicationContextRunner runner, String causeAndFix) {
    runner.run(app -> assertThat(app).getFailure().hasStackTraceContaining(causeAndFix));
  }

  @Test
  void theEmbeddedBrokerLogsNoMessagesUnlessAskedTo() {
    String level = "logging.level.org.apache.activemq.audit";
    StandardEnvironment environment = new StandardEnvironment();
    TestPropertyValues.of(url).applyTo(environment);
    new QuietBroker().postProcessEnvironment(environment, null);
    assertThat(environment.getProperty(level)).isEqualTo("warn");

    TestPropertyValues.of(level + "=info").applyTo(environment);
    assertThat(environment.getProperty(level)).isEqualTo("info");
  }

  @Test
  void theManualShowsTheseExamplesAndEveryProperty() {
    assertThat(MANUAL.javaMissingFrom(Shop.class)).isEmpty();
    assertThat(MessagingProperties.class.getRecordComponents())
        .extracting(it -> it.getName().replaceAll("[A-Z]", "-$0"))
        .allSatisfy(name -> assertThat(MANUAL.text()).containsIgnoringCase("`" + name + "`"));
  }
}
