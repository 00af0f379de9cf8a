package dev.ringway.messaging.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ringway.messaging.spi.BrokerUrl;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaSettingsTest {
  @Test
  void aSettingOfKafkasReachesTheClientsThatKnowIt() {
    KafkaSettings settings = of("kafka://one,two:9093?linger.ms=20000&session.timeout.ms=6000");

    assertThat(settings.producer())
        .containsEntry("bootstrap.servers", List.of("one:9092", "two:9093"))
        .containsEntry("linger.ms", "20000")
        .containsEntry("delivery.timeout.ms", 25_000)
        .doesNotContainKey("session.timeout.ms");
    assertThat(settings.groupMember("group")).containsEntry("session.timeout.ms", "6000");
  }

  @ParameterizedTest
  @CsvSource({
    "?acks=1, guarantees rest",
    "?auto.offset.reset=latest, guarantees rest",
    "?max.in.flight.requests.per.connection=5, guarantees rest",
    "?partitions=0, from 1 to 1000",
    "?sasl=hunter2, 'plain, scram-sha-256'",
    "?linger.ms=hunter2, Kafka's manual",
    "?ca=ca.pem, add tls=true",
    "?tls=true&ca=no-such-file.pem, set ca to a PEM file",
    "/orders, has no path"
  })
  void aBadUrlIsRefusedWithTheFix(String rest, String fix) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> of("kafka://shop:hunter2@host" + rest))
        .withMessageContaining(fix)
        .withMessageNotContaining("hunter2");
  }

  private static KafkaSettings of(String url) {
    return new KafkaSettings(BrokerUrl.parse(url), Duration.ofSeconds(10));
  }
}
