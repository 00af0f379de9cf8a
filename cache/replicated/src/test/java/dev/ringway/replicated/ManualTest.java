package dev.ringway.replicated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.codec.Codecs;
import dev.ringway.testkit.Manual;
import dev.ringway.testkit.Ports;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ManualTest {
  @Test
  void theExampleIsTheOneThatRunsHere() {
    String ownAddress = "127.0.0.1:" + Ports.free();
    String[] allAddresses = {ownAddress, "127.0.0.1:" + Ports.free()};
    String secret = Cluster.SECRET;
    String banner;

    try (ReplicatedMember member =
        ReplicatedMember.builder().listen(ownAddress).members(allAddresses).secret(secret).join()) {
      ReplicatedCache<String> settings =
          member.cache("settings", Codecs.text(), Duration.ofHours(1));

      settings.put("banner", "Welcome");
      settings.update("banner", text -> text + "!");
      banner = settings.getIfPresent("banner");
    }

    assertThat(banner).isEqualTo("Welcome!");
    assertThat(Manual.page("replicated.md").javaMissingFrom(ManualTest.class)).isEmpty();
  }
}
