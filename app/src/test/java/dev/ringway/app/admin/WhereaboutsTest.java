package dev.ringway.app.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Change;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhereaboutsTest {
  private static final Server NEWCOMER = ScriptedRing.server("d", 4);
  private static final RingState BEGUN = Changes.add(ScriptedRing.CALM, NEWCOMER);
  private static final Ring BEFORE = Ring.of(Placement.DEFAULT, ScriptedRing.SERVERS);
  private static final Ring AFTER = Ring.of(Placement.DEFAULT, BEGUN.servers());

  @ParameterizedTest
  @CsvSource({
    "PREPARE, false, false",
    "GATHER, false, true",
    "MOVE, true, true",
    "RELEASE, true, false"
  })
  void aMovingKeyChangesItsOwnerWithTheStep(Step step, boolean isAtNew, boolean viaHandover) {
    Whereabouts whereabouts = Whereabouts.in(at(step));
    int moving = 0;
    for (int i = 0; i < 100; i++) {
      byte[] key = ("key-" + i).getBytes(UTF_8);
      Location found = whereabouts.locate("main", key);
      boolean moves = ownerIn(AFTER, key).equals("d");
      moving += moves ? 1 : 0;

      assertThat(found.before().name()).isEqualTo(ownerIn(BEFORE, key));
      assertThat(found.after().name()).isEqualTo(ownerIn(AFTER, key));
      assertThat(found.moves()).isEqualTo(moves);
      assertThat(found.owner()).isEqualTo(isAtNew ? found.after() : found.before());
      assertThat(found.viaHandover()).isEqualTo(moves && viaHandover);
    }
    assertThat(moving).isBetween(10, 40);
  }

  @Test
  void aKeyOfAFencedServerHasNoOwner() {
    byte[] key = {(byte) 0xff, 0};
    Server server = BEFORE.servers().get(BEFORE.ownerOf(key, 0, key.length));
    RingState fenced =
        new RingState(BEGUN.cluster(), 9, BEGUN.source(), "l", null, Set.of(server.address()));

    Location found = Whereabouts.in(fenced).locate("main", key);

    assertThat(found.owner()).isNull();
    assertThat(found.before().name()).isEqualTo(server.name());
  }

  private static String ownerIn(Ring ring, byte[] key) {
    return ring.servers().get(ring.ownerOf(key, 0, key.length)).name();
  }

  private static RingState at(Step step) {
    Change change = new Change(BEGUN.destination(), step, false);
    return new RingState(BEGUN.cluster(), 9, BEGUN.source(), "l", change, Set.of());
  }
}
