package dev.ringway.ring.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.ring.Distribution;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MembersTest {
  private static final List<Placement> PLACEMENTS =
      List.of(Placement.DEFAULT, Placement.of(Distribution.KETAMA));

  @Test
  void addingAServerLeavesTheOthersNothingToClean() {
    RingState growing = States.growing(Step.PREPARE);

    assertThat(growing.destination().mayGainFrom(growing.members()))
        .containsExactly(States.address(4));
  }

  @Test
  void noKeyMovesToAServerThatIsSaidToGainNone() {
    Random random = new Random(1);
    int spared = 0;
    for (int change = 0; change < 2000; change++) {
      Members before = randomMembers(random);
      Members after = randomMembers(random);
      List<String> gainers = after.mayGainFrom(before);
      if (gainers.size() < after.addressesIn().size()) {
        spared++;
        Change move = new Change(after, Step.MOVE, false);
        View view =
            View.of(new RingState(States.cache(1).cluster(), 2, before, "leader", move, Set.of()));
        assertThat(
                States.KEYS.stream()
                    .filter(key -> States.route(view, key) == View.HANDOVER)
                    .map(key -> view.addressOf(view.ownerOf(key, 0, key.length)))
                    .distinct()
                    .toList())
            .as("from %s to %s", before, after)
            .isSubsetOf(gainers);
      }
    }
    assertThat(spared).isGreaterThan(20);
  }

  private static Members randomMembers(Random random) {
    List<Server> servers = new ArrayList<>(States.servers(3 + random.nextInt(3)));
    if (random.nextInt(4) == 0) {
      servers.add(
          new Server(servers.get(random.nextInt(3)).host(), 1, 1 + random.nextInt(2), "twin"));
    }
    Set<String> out =
        Stream.of(1, 2, 4)
            .filter(server -> random.nextInt(3) == 0)
            .map(States::address)
            .collect(Collectors.toSet());
    return new Members(PLACEMENTS.get(random.nextInt(2)), servers, out);
  }
}
