package dev.ringway.session;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.session.rig.Rig;
import dev.ringway.spring.WrongSetting;
import dev.ringway.testkit.Ports;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplicatedSessionsTest extends StoredSessionContract {
  private final int[] ports = {Ports.free(), Ports.free()};

  @Override
  List<List<String>> instances() {
    return List.of(properties(ports[0], Rig.KEY), properties(ports[1], Rig.KEY));
  }

  private List<String> properties(int port, String secret) {
    return List.of(
        "ringway.session.store=replicated",
        "ringway.session.replicated.listen=" + Rig.addresses(port),
        "ringway.session.replicated.members=" + Rig.addresses(ports),
        "ringway.session.replicated.secret=" + secret,
        "ringway.session.replicated.failure-timeout=" + Rig.PATIENT,
        "ringway.session.replicated.timeout=" + Rig.PATIENT);
  }

  @Test
  void aServerWithAnotherSecretDoesNotStart() {
    assertThatThrownBy(() -> rig.shop(properties(Ports.free(), "x".repeat(32))))
        .rootCause()
        .isInstanceOf(WrongSetting.class)
        .hasMessageContaining(Rig.addresses(ports[0]) + " has another secret");
  }
}
