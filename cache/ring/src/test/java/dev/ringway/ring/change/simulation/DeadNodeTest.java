package dev.ringway.ring.change.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.ring.change.View;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeadNodeTest {
  @Test
  void aSilentNodeIsSoonOutAndCostsOnlyItsOwnKeys() {
    for (long seed = 1; seed <= 50; seed++) {
      World world = new World(seed, Bug.NONE, null);
      Simulation run = new Simulation(Simulation.Scenario.CACHE, world);
      View whole = View.of(run.coordinator.state());
      String silent = whole.servers().get(0).address();
      run.clients.runUntil(world.now() + 2000);

      world.nodes.get(silent).host.pause(60_000);
      world.runFor(LeaderModel.MOST_PATIENCE + 2 * Membership.LEASE);

      assertThat(run.coordinator.state().members().out()).containsExactly(silent);
      world.runFor(Membership.LEASE);
      List<History.Call> afterwards = run.clients.readEverything();
      world.runFor(2000);
      assertThat(afterwards).allMatch(History.Call::succeeded);
      assertThat(run.clients.history.failures().map(call -> call.command.keyBytes()))
          .allMatch(key -> whole.routeOf(key, 0, key.length) == 0);
    }
  }
}
