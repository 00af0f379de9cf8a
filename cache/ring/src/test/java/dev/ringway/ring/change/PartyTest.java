package dev.ringway.ring.change;

import static dev.ringway.ring.change.States.LEASE;
import static dev.ringway.ring.change.States.address;
import static dev.ringway.ring.change.States.cache;
import static dev.ringway.ring.change.States.server;
import static dev.ringway.ring.change.States.servers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PartyTest {
  private static final RingState FOUR = cache(4);

  private final Party party = new Party(FOUR, () -> 0);

  @Test
  void aLeaseRunsFromWhenItsRenewalWasSent() {
    assertThat(party.lease().holdsAt(0)).isFalse();
    party.renewByCoordinator(FOUR, 100);
    party.renewByCoordinator(FOUR, 50);
    assertThat(party.lease().holdsAt(LEASE + 99)).isTrue();
    assertThat(party.lease().holdsAt(LEASE + 100)).isFalse();
  }

  @Test
  void theLeaseOfAnEpochLeftIsNotRenewed() {
    party.renewByCoordinator(FOUR, 0);
    Lease left = party.lease();
    party.learn(FOUR.withLeader("next"));
    assertThat(party.lease().holdsAt(LEASE - 1)).isTrue();

    party.renewByCoordinator(FOUR, LEASE);

    assertThat(party.lease().view().state().leader()).isEqualTo("next");
    assertThat(party.lease().holdsAt(LEASE)).isTrue();
    assertThat(left.holdsAt(LEASE)).isFalse();
  }

  @Test
  void markersRenewFromHalfTheVoters() {
    assertThat(party.renewByMarkers(Map.of(address(1), FOUR, address(9), FOUR), 0)).isFalse();
    assertThat(party.lease().holdsAt(1)).isFalse();
    assertThat(party.renewByMarkers(Map.of(address(1), FOUR, address(2), FOUR), 0)).isTrue();
    assertThat(party.lease().holdsAt(1)).isTrue();
  }

  @Test
  void serversThatAreLeavingStopVotingAtRelease() {
    RingState release =
        Changes.apply(FOUR, Placement.DEFAULT, List.of(server(5))).advance().advance().advance();
    assertThat(party.renewByMarkers(Map.of(address(1), FOUR, address(2), release), 0)).isFalse();
    assertThat(party.lease().view().state()).isEqualTo(release);
    assertThat(party.renewByMarkers(Map.of(address(5), release), 0)).isTrue();
  }

  @Test
  void aForeignMarkerIsRefused() {
    Cluster other = new Cluster("theirs", false, Duration.ofSeconds(1));
    RingState foreign = RingState.first(other, Ring.of(Placement.DEFAULT, servers(1)));
    assertThatThrownBy(() -> party.renewByMarkers(Map.of(address(1), foreign), 0))
        .hasMessageContaining("the cluster theirs")
        .hasMessageContaining("take over");
  }
}
