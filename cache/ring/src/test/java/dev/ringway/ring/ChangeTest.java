package dev.ringway.ring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** At 16 servers, adding one crosses from racing at each lookup to remembering the winners. */
@ParameterizedClass
@CsvSource({
  "RENDEZVOUS, 3, 1",
  "RENDEZVOUS, 7, 5",
  "RENDEZVOUS, 16, 1",
  "RENDEZVOUS, 200, 3",
  "RING, 3, 1",
  "RING, 200, 3"
})
class ChangeTest {
  @Parameter(0)
  Distribution distribution;

  @Parameter(1)
  int count;

  @Parameter(2)
  int heaviest;

  private final Random random = new Random(1);
  private final List<Server> servers = new ArrayList<>();
  private Ring before;

  @BeforeEach
  void buildTheRing() {
    for (int i = 0; i < count; i++) {
      servers.add(Rings.server(i, 1 + random.nextInt(heaviest)));
    }
    before = ring();
  }

  @Test
  void addingMovesKeysOnlyToTheNewServer() {
    Server added = Rings.server(999, 2);
    servers.add(1, added);
    assertMovedKeysAllBelongTo(added, ring());
  }

  @Test
  void removingMovesOnlyTheKeysOfTheRemovedServer() {
    assertMovedKeysAllBelongTo(servers.remove(1), before);
  }

  @Test
  void moreWeightMovesKeysOnlyToThatServer() {
    servers.set(1, Rings.server(1, servers.get(1).weight() + 1));
    assertMovedKeysAllBelongTo(servers.get(1), ring());
  }

  @Test
  void theOrderOfTheListDoesNotMatter() {
    Collections.rotate(servers, 1);
    assertThat(Rings.movedKeys(before, ring())).isEmpty();
    Collections.shuffle(servers, random);
    assertThat(Rings.movedKeys(before, ring())).isEmpty();
  }

  @Test
  void aNamedServerKeepsItsKeysAtANewAddress() {
    servers.replaceAll(server -> new Server("elsewhere", 7, server.weight(), server.label()));
    assertThat(Rings.movedKeys(before, ring())).isEmpty();
  }

  private Ring ring() {
    return Ring.of(Placement.of(distribution), servers);
  }

  private void assertMovedKeysAllBelongTo(Server server, Ring ring) {
    assertThat(Rings.movedKeys(before, ring()))
        .isNotEmpty()
        .allMatch(key -> Rings.owner(ring, key).equals(server.label()));
  }
}
