package dev.ringway.app.coordination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.cluster.Whereabouts;
import dev.ringway.transport.Address;
import java.util.List;
import org.junit.jupiter.api.Test;

class HandoverReachTest {
  @Test
  void aWildcardIsRefused() {
    for (String host : List.of("0.0.0.0", "::")) {
      assertThatThrownBy(() -> HandoverReach.of(new Address.Tcp(host, 0)))
          .hasMessageContainingAll("--handover", host);
    }
  }

  @Test
  void loopbackOnEitherSideWorksOnlyOnOneMachine() {
    assertThat(new Whereabouts("a", true).canWorkWith(new Whereabouts("a", true))).isTrue();
    assertThat(new Whereabouts("a", false).canWorkWith(new Whereabouts("b", false))).isTrue();
    assertThat(new Whereabouts("a", false).canWorkWith(new Whereabouts("b", true))).isFalse();

    HandoverReach loopback = HandoverReach.of(Address.loopback(0));
    assertThatThrownBy(
            () -> loopback.requireMutual("p", () -> List.of(new Whereabouts("far", false))))
        .hasMessageContainingAll("far", "this one", "--handover");
  }
}
