package dev.ringway.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codecs;
import dev.ringway.testkit.Authority;
import dev.ringway.testkit.RealServer;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class AccessTest {
  @Test
  void aClientLogsInOverTlsWithACertificateAndIsToldOfAWrongPassword(@TempDir Path folder) {
    Authority authority = Authority.in(folder);
    Authority.Issued own = authority.issue();
    try (RealServer redis =
        RealServer.redisWithTls(
            "redis-server", authority, "--user", "shop", "on", ">secret", "~*", "+@all")) {
      Function<String, RingwayClient> connect =
          password ->
              RingwayClient.builder()
                  .redis(redis.address())
                  .tls(authority.certificate())
                  .clientCertificate(own.certificate(), own.key())
                  .tlsServerName("localhost")
                  .password("shop", password)
                  .database(3)
                  .timeout(Rig.PATIENT)
                  .connect();
      try (RingwayClient right = connect.apply("secret");
          RingwayClient wrong = connect.apply("guess")) {
        assertThat(Rig.inTouch(right).cache("c", Codecs.text()).build(key -> "v").get("k"))
            .isEqualTo("v");
        assertThat(right.cache("c", Codecs.text()).build().getIfPresent("k")).isEqualTo("v");
        Rig.soon()
            .untilAsserted(
                () ->
                    assertThatThrownBy(
                            () -> wrong.cache("c", Codecs.text()).build().invalidate("k"))
                        .isInstanceOf(CacheUnavailableException.class)
                        .hasMessageContaining("password")
                        .hasMessageNotContaining("guess"));
      }
    }
  }
}
