package dev.ringway.messaging.jms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.QueueStatus;
import dev.ringway.messaging.contract.Rig;
import dev.ringway.messaging.contract.Seen;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.FaultProxy;
import dev.ringway.testkit.Ports;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.broker.BrokerPlugin;
import org.apache.activemq.broker.SslContext;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.plugin.StatisticsBrokerPlugin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.Logger;

/** Brokers that their operators have set up in ways that could lose messages. */
@Execution(ExecutionMode.CONCURRENT)
class BrokerSettingsTest {
  private static final int ARTEMIS_TLS = Ports.free();
  private static final int CLASSIC_TLS = Ports.free();
  private static final AtomicBoolean DESERIALIZED = new AtomicBoolean();

  @TempDir static Path folder;
  private static Authority authority;
  private static StockBroker artemis;
  private static StockBroker classic;

  @BeforeAll
  static void start() throws IOException {
    authority = Authority.in(folder);
    Authority.Issued own = authority.issueFor("IP:127.0.0.1");
    Path keyStore =
        Files.writeString(
            folder.resolve("own.pem"),
            Files.readString(own.key()) + Files.readString(own.certificate()));
    artemis =
        StockBroker.artemis(
            folder.resolve("artemis"),
            config ->
                config
                    .addAcceptorConfiguration(
                        "tls",
                        "tcp://127.0.0.1:%s?quietPeriod=0;sslEnabled=true;keyStoreType=PEM;keyStorePath=%s"
                            .formatted(ARTEMIS_TLS, keyStore))
                    .addAddressSetting(
                        "ringway.#",
                        new AddressSettings().setMaxDeliveryAttempts(1).setExpiryDelay(1L))
                    .addAddressSetting(
                        "ringway.queue.pinned", new AddressSettings().setMaxDeliveryAttempts(3))
                    .addAddressSetting("ringway.queue.drop", small(AddressFullMessagePolicy.DROP))
                    .addAddressSetting("ringway.queue.block", small(AddressFullMessagePolicy.BLOCK))
                    .addAddressSetting("ringway.queue.fail", small(AddressFullMessagePolicy.FAIL)));
    classic =
        StockBroker.classic(
            folder.resolve("classic"),
            service -> {
              SslContext tls = new SslContext();
              tls.setSSLContext(authority.context(own));
              service.setSslContext(tls);
              service.addConnector("ssl://127.0.0.1:" + CLASSIC_TLS);
              service.setPlugins(new BrokerPlugin[] {new StatisticsBrokerPlugin()});
              PolicyEntry fewShown = new PolicyEntry();
              fewShown.setMaxBrowsePageSize(3);
              PolicyMap policies = new PolicyMap();
              policies.put(new ActiveMQQueue("ringway.store.dead.many"), fewShown);
              service.setDestinationPolicy(policies);
            });
  }

  private static AddressSettings small(AddressFullMessagePolicy policy) {
    return new AddressSettings()
        .setMaxSizeBytes(2_000_000)
        .setPageSizeBytes(100_000)
        .setAddressFullMessagePolicy(policy);
  }

  @AfterAll
  static void stop() {
    artemis.close();
    classic.close();
  }

  private static Messaging connect(String url) {
    return Messaging.builder(url)
        .timeout(Rig.PATIENCE)
        .closeTimeout(Duration.ofMillis(100))
        .build();
  }

  @Test
  void artemisNeitherExpiresAMessageNorDropsItAfterItsLimitOfDeliveries() throws Exception {
    try (FaultProxy proxy = FaultProxy.to(artemis.port());
        Messaging messaging = connect("artemis://" + proxy.address())) {
      MessageQueue<String> queue = messaging.queue("limits", Codecs.text());
      queue.send("kept").join();
      Seen seen = new Seen();

      queue.consume(
          message -> {
            seen.handle(message);
            if (seen.values().size() == 1) {
              proxy.dropConnections();
            }
          });

      assertThat(seen.awaitValues(2)).containsOnly("kept");
    }
  }

  @Test
  void anArtemisAddressThatDropsWhenFullIsRefused() {
    try (Messaging messaging = connect("artemis://" + artemis.address())) {
      assertThatThrownBy(messaging.queue("drop", Codecs.text())::create)
          .hasMessageContaining("PAGE, BLOCK or FAIL");
    }
  }

  @Test
  void anArtemisAddressWhoseLimitCannotBeOverriddenIsRefused() {
    try (Messaging messaging = connect("artemis://" + artemis.address())) {
      assertThatThrownBy(messaging.queue("pinned", Codecs.text())::create)
          .hasMessageContainingAll("ringway.queue.pinned", "max-delivery-attempts");
    }
  }

  @Test
  void anArtemisThatCannotBeCheckedIsUsedOnlyOnItsOperatorsWord(@TempDir Path data) {
    try (StockBroker locked = StockBroker.artemis(data, config -> config.setSecurityEnabled(true));
        Messaging wary = connect("artemis://ann:secret@" + locked.address());
        Messaging assured = connect("artemis://ann:secret@" + locked.address() + "?check=false")) {
      assertThatThrownBy(() -> wary.queue("orders", Codecs.text()).consume(new Seen()))
          .hasMessageContainingAll("'manage'", "max-delivery-attempts", "check=false");

      Seen seen = new Seen();
      assured.queue("orders", Codecs.text()).send("taken").join();
      assured.queue("orders", Codecs.text()).consume(seen);
      assertThat(seen.awaitValues(1)).containsExactly("taken");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"block", "fail"})
  void aFullArtemisHoldsABurstBackAndLosesNoneOfIt(String policy) {
    String url = "artemis://" + artemis.address();
    try (Messaging patient = connect(url);
        Messaging hasty = Messaging.builder(url).timeout(Duration.ofSeconds(2)).build()) {
      patient.queue(policy, Codecs.text()).create();
      MessageQueue<String> queue = hasty.queue(policy, Codecs.text());
      Set<String> confirmed = ConcurrentHashMap.newKeySet();
      List<CompletableFuture<Boolean>> burst =
          Stream.generate(
                  () ->
                      queue
                          .send("x".repeat(20_000))
                          .thenApply(confirmed::add)
                          .exceptionally(failure -> false))
              .limit(200)
              .toList();
      assertThat(burst).map(CompletableFuture::join).contains(false);

      Seen seen = new Seen();
      patient.queue(policy, Codecs.text()).consume(seen);

      confirmed.add(patient.queue(policy, Codecs.text()).send("room again").join());
      Rig.eventually(
          () -> assertThat(seen.messages()).extracting(Message::id).containsAll(confirmed));
    }
  }

  @Test
  void consumersDrainAnArtemisWhoseDiskIsFull(@TempDir Path data) {
    AtomicLong minFree = new AtomicLong(-1);
    try (StockBroker full =
            StockBroker.artemis(
                data, config -> config.setMinDiskFree(minFree.get()).setDiskScanPeriod(100));
        Messaging messaging = connect("artemis://" + full.address());
        Messaging hasty =
            Messaging.builder("artemis://" + full.address())
                .timeout(Duration.ofSeconds(1))
                .build()) {
      MessageQueue<String> queue = messaging.queue("stored", Codecs.text());
      Rig.sendAll(Rig.numbers(0, 5), value -> queue.send("key", value));
      full.close();
      minFree.set(Long.MAX_VALUE);
      full.start();
      Rig.eventually(
          () ->
              assertThatThrownBy(hasty.queue("more", Codecs.text()).send("x".repeat(50_000))::join)
                  .hasMessageContaining("full"));

      Seen seen = new Seen();
      queue.consume(seen);

      assertThat(seen.awaitValues(5)).isEqualTo(Rig.numbers(0, 5));
    }
  }

  @Test
  void aFullClassicRefusesClearlyAndLosesNothingThatItConfirmed(@TempDir Path data) {
    try (StockBroker small =
            StockBroker.classic(
                data,
                service -> {
                  PolicyEntry inMemory = new PolicyEntry();
                  inMemory.setMemoryLimit(200_000);
                  inMemory.setCursorMemoryHighWaterMark(1000);
                  PolicyMap policies = new PolicyMap();
                  policies.setDefaultEntry(inMemory);
                  service.setDestinationPolicy(policies);
                  service.getSystemUsage().setSendFailIfNoSpace(true);
                });
        Messaging patient = connect("activemq://" + small.address());
        Messaging hasty =
            Messaging.builder("activemq://" + small.address())
                .timeout(Duration.ofSeconds(2))
                .build()) {
      Set<String> confirmed = EmbeddedBrokerTest.fillUp(hasty.queue("small", Codecs.text()));

      Seen seen = new Seen();
      patient.queue("small", Codecs.text()).consume(seen);

      Rig.eventually(
          () -> assertThat(seen.messages()).extracting(Message::id).containsAll(confirmed));
    }
  }

  @Test
  void classicsStatisticsGiveTheDepthAndAReplayReachesPastWhatItShows() {
    try (Messaging messaging = connect("activemq://" + classic.address() + "?statistics=true")) {
      MessageQueue<String> queue = messaging.queue("many", Codecs.text());
      Rig.sendAll(Rig.numbers(0, 8), queue::send);
      try (MessageConsumer broken =
          queue.consumer().retry(Rig.quickRetries(1)).start(message -> Integer.decode("x"))) {
        Rig.eventually(
            () ->
                assertThat(messaging.admin().status("many"))
                    .isEqualTo(new QueueStatus("many", 0, Duration.ZERO, 8)));
      }

      assertThat(messaging.admin().replay("many")).isEqualTo(8);

      assertThat(messaging.admin().status("many").depth()).isEqualTo(8);
      assertThat(messaging.admin().status("absent").depth()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"artemis", "activemq"})
  void tlsNeedsATrustedCertificateForTheRightName(String scheme) {
    String url =
        scheme + "://%s:" + (scheme.equals("artemis") ? ARTEMIS_TLS : CLASSIC_TLS) + "?tls=true";
    String ca = "&ca=" + authority.certificate();
    try (Messaging trusting = connect(url.formatted("127.0.0.1") + ca);
        Messaging untrusting = connect(url.formatted("127.0.0.1"));
        Messaging misnamed = connect(url.formatted("localhost") + ca)) {
      trusting.admin().ping();
      assertThatThrownBy(untrusting.admin()::ping).isInstanceOf(MessagingException.class);
      assertThatThrownBy(misnamed.admin()::ping).isInstanceOf(MessagingException.class);
    }
  }

  @Test
  void theFirstAddressThatAnswersIsUsed() {
    try (Messaging messaging =
        connect("artemis://127.0.0.1:" + Ports.free() + "," + artemis.address())) {
      assertThat(messaging.queue("second", Codecs.text()).send("x").join()).isNotEmpty();
    }
  }

  @Test
  void anotherProgramsMessagesBecomeDeadLettersAndNoObjectIsDeserialized() throws JMSException {
    try (Connection foreign =
            new ActiveMQConnectionFactory("tcp://" + classic.address()).createConnection();
        Messaging messaging = connect("activemq://" + classic.address())) {
      Session session = foreign.createSession();
      MessageProducer producer =
          session.createProducer(session.createQueue("ringway.queue.foreign"));
      producer.send(session.createTextMessage("plain text"));
      producer.send(session.createObjectMessage(new Telltale()));
      Seen seen = new Seen();

      messaging.queue("foreign", Codecs.text()).consume(seen);

      Rig.eventually(() -> assertThat(messaging.admin().deadLetters("foreign", 9)).hasSize(2));
      DeadLetter text = messaging.admin().deadLetters("foreign", 1).get(0);
      assertThat(text.cause()).contains("not in Ringway's format");
      assertThat(text.body()).asString(UTF_8).isEqualTo("plain text");
      assertThat(seen.values()).isEmpty();
      assertThat(DESERIALIZED).isFalse();
    }
  }

  private static final class Telltale implements Serializable {
    private void readObject(ObjectInputStream in) {
      DESERIALIZED.set(true);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "embedded:,artemis-server",
    "artemis://127.0.0.1:1,artemis-jakarta-client",
    "activemq://127.0.0.1:1,activemq-client"
  })
  void aMissingClientIsNamed(String url, String artifact) throws Exception {
    URL[] withoutClients =
        Stream.of(Messaging.class, Codec.class, Providers.class, Logger.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);
    try (URLClassLoader loader =
        new URLClassLoader(withoutClients, ClassLoader.getPlatformClassLoader())) {
      var connect = loader.loadClass(Messaging.class.getName()).getMethod("connect", String.class);
      assertThatThrownBy(() -> connect.invoke(null, url.equals("embedded:") ? url + folder : url))
          .cause()
          .hasMessageContaining("add the dependency")
          .hasMessageContaining(artifact);
    }
  }
}
