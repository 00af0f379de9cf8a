package dev.ringway.replicated;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.testkit.Ports;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuilderTest {
  private final String address = "127.0.0.1:" + Ports.free();
  private final MemberBuilder builder = ReplicatedMember.builder().listen(address);

  @Test
  void thereIsNoDefaultSecret() {
    assertThatIllegalStateException()
        .isThrownBy(() -> builder.members(address).join())
        .withMessageContainingAll("no secret", "openssl rand");
  }

  @Test
  void aShortSecretIsRefusedAndNotShown() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.secret("hunter2"))
        .withMessageContaining("32 characters")
        .withMessageNotContaining("hunter2");
  }

  @Test
  void theMembersMustBeListed() {
    assertThatIllegalStateException()
        .isThrownBy(() -> builder.secret(Cluster.SECRET).join())
        .withMessageContaining("no members");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "7800", "127.0.0.1", "127.0.0.1:0", "127.0.0.1:65536", "0.0.0.0:7800"})
  void aBadAddressIsNamed(String bad) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.members(bad))
        .withMessageContaining("'" + bad + "'");
  }

  @Test
  void aPortThatIsTakenIsAnError() throws Exception {
    int port = Addresses.parse(address).getPort();
    try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> builder.members(address).secret(Cluster.SECRET).join())
          .isInstanceOf(ReplicationException.class)
          .hasMessageContainingAll(address, "its port is taken");
    }
  }
}
