package dev.ringway.messaging.kafka;

import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.UrlOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** Turns a URL into the settings of Kafka's three clients. */
final class KafkaSettings {
  /** The engine's largest message, with room for the cause that a dead letter adds. */
  static final int MAX_RECORD_BYTES = 17 << 20;

  /** How long a partition that has to move waits for its running handlers. */
  static final Duration HANDOVER_PATIENCE = Duration.ofMinutes(30);

  private static final int DEFAULT_PORT = 9092;
  private static final int DEFAULT_PARTITIONS = 8;
  private static final Duration LONGEST_REQUEST = Duration.ofSeconds(30);
  private static final List<String> OPTIONS =
      List.of("tls", "ca", "sasl", "partitions", "replicas");

  /** The promises rest on these, so a URL cannot set them. */
  private static final Set<String> RESERVED =
      Set.of(
          "acks",
          "allow.auto.create.topics",
          "auto.offset.reset",
          "bootstrap.servers",
          "delivery.timeout.ms",
          "enable.auto.commit",
          "enable.idempotence",
          "group.id",
          "group.instance.id",
          "group.protocol",
          "max.in.flight.requests.per.connection",
          "max.poll.interval.ms",
          "partition.assignment.strategy",
          "partitioner.class",
          "partitioner.ignore.keys",
          "retries",
          "transactional.id");

  private final BrokerUrl url;
  private final Duration timeout;
  private final UrlOptions own;
  private final Map<String, Object> common = new HashMap<>();
  private final Map<String, String> overrides = new HashMap<>();
  private final int partitions;
  private final Optional<Integer> replicas;

  KafkaSettings(BrokerUrl url, Duration timeout) {
    this.url = url;
    this.timeout = timeout;
    Map<String, String> options = new HashMap<>();
    url.options()
        .forEach((name, value) -> (isKafkas(name, value) ? overrides : options).put(name, value));
    own = new UrlOptions(options);
    own.allowOnly(OPTIONS);
    if (!url.path().isEmpty() && !url.path().equals("/")) {
      throw new IllegalArgumentException("a Kafka URL has no path; write kafka://HOST:PORT");
    }
    partitions = own.number("partitions", 1, 1000).orElse(DEFAULT_PARTITIONS);
    replicas = own.number("replicas", 1, 9);
    common.put("bootstrap.servers", url.addresses(DEFAULT_PORT));
    common.put("metric.reporters", "");
    common.put("enable.metrics.push", false);
    addSecurity();
  }

  /** Returns the URL without its secrets. */
  @Override
  public String toString() {
    return url.toString();
  }

  Duration timeout() {
    return timeout;
  }

  int partitions() {
    return partitions;
  }

  Optional<Integer> replicas() {
    return replicas;
  }

  Map<String, Object> admin() {
    return forClient(
        AdminClientConfig.configNames(),
        Map.of("default.api.timeout.ms", millis(timeout), "request.timeout.ms", requestMillis()));
  }

  Map<String, Object> producer() {
    Map<String, Object> defaults =
        Map.of(
            "acks",
            "all",
            "enable.idempotence",
            true,
            // A broker takes a producer's first batch for a partition whatever its number. If it
            // had refused the one before, as a new leader does, that one could never be stored.
            "max.in.flight.requests.per.connection",
            1,
            "linger.ms",
            0,
            "batch.size",
            256 << 10,
            "buffer.memory",
            256L << 20,
            "max.request.size",
            MAX_RECORD_BYTES,
            "max.block.ms",
            millis(timeout),
            "request.timeout.ms",
            requestMillis());
    Map<String, Object> settings = forClient(ProducerConfig.configNames(), defaults);
    // The producer refuses a shorter one than these two together.
    int least = number(settings, "linger.ms") + number(settings, "request.timeout.ms");
    settings.put("delivery.timeout.ms", Math.max(millis(timeout), least));
    return settings;
  }

  /** For a consumer that is told what to read. */
  Map<String, Object> reader() {
    return forClient(ConsumerConfig.configNames(), consumerDefaults());
  }

  Map<String, Object> groupMember(String group) {
    Map<String, Object> defaults = consumerDefaults();
    defaults.put("group.id", group);
    // The newer protocol takes its timeouts from the broker, where a crash goes unseen for 45 s.
    defaults.put("group.protocol", "classic");
    defaults.put("partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
    defaults.put("max.poll.records", 2000);
    defaults.put("session.timeout.ms", 10_000);
    defaults.put("heartbeat.interval.ms", 500);
    defaults.put("max.poll.interval.ms", millis(HANDOVER_PATIENCE.plusMinutes(1)));
    return forClient(ConsumerConfig.configNames(), defaults);
  }

  private Map<String, Object> consumerDefaults() {
    return new HashMap<>(
        Map.of(
            "allow.auto.create.topics",
            false,
            "auto.offset.reset",
            "earliest",
            "enable.auto.commit",
            false,
            // A fetch that waits also delays the next one, such as for a new partition.
            "fetch.max.wait.ms",
            200,
            "default.api.timeout.ms",
            millis(timeout)));
  }

  private Map<String, Object> forClient(Set<String> names, Map<String, Object> defaults) {
    Map<String, Object> settings = new HashMap<>(common);
    settings.putAll(defaults);
    overrides.keySet().stream()
        .filter(names::contains)
        .forEach(name -> settings.put(name, overrides.get(name)));
    return settings;
  }

  private void addSecurity() {
    boolean tls = own.tls().isPresent();
    String ca = own.options().get("ca");
    if (ca != null) {
      common.put("ssl.truststore.type", "PEM");
      common.put("ssl.truststore.location", ca);
    }
    String mechanism = own.choice("sasl", "plain", "scram-sha-256", "scram-sha-512");
    String user = url.user();
    common.put("security.protocol", (user == null ? "" : "SASL_") + (tls ? "SSL" : "PLAINTEXT"));
    if (user != null) {
      String module = mechanism.equals("plain") ? "plain.Plain" : "scram.Scram";
      String password = Objects.requireNonNullElse(url.password(), "");
      common.put("sasl.mechanism", mechanism.toUpperCase(Locale.ROOT));
      common.put(
          "sasl.jaas.config",
          "org.apache.kafka.common.security.%sLoginModule required username=%s password=%s;"
              .formatted(module, quoted(user), quoted(password)));
    }
  }

  private static int number(Map<String, Object> settings, String name) {
    return Integer.parseInt(String.valueOf(settings.get(name)).strip());
  }

  private static String quoted(String text) {
    String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"';
  }

  /** Returns whether the option is a setting of Kafka's, and refuses one that will not do. */
  @SuppressWarnings("UnusedException") // Its message would quote the value.
  private static boolean isKafkas(String name, String value) {
    if (RESERVED.contains(name)) {
      throw new IllegalArgumentException(
          "the broker URL sets '%s', on which Ringway's guarantees rest; remove it"
              .formatted(name));
    }
    for (ConfigDef client : List.of(ProducerConfig.configDef(), ConsumerConfig.configDef())) {
      ConfigDef.ConfigKey key = client.configKeys().get(name);
      if (key != null) {
        try {
          Object parsed = ConfigDef.parseType(name, value, key.type);
          Optional.ofNullable(key.validator).ifPresent(check -> check.ensureValid(name, parsed));
          return true;
        } catch (ConfigException wrong) {
          throw new IllegalArgumentException(
              "the broker URL's option '%s' is wrong; Kafka's manual has its values"
                  .formatted(name));
        }
      }
    }
    return false;
  }

  /** Half the timeout, so that a request to a broker that hangs can be made again elsewhere. */
  private int requestMillis() {
    return Math.min(millis(timeout.dividedBy(2)), millis(LONGEST_REQUEST));
  }

  private static int millis(Duration time) {
    return (int) Math.max(1, Math.min(time.toMillis(), Integer.MAX_VALUE / 2));
  }
}
