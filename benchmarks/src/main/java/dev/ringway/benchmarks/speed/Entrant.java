package dev.ringway.benchmarks.speed;

import dev.ringway.benchmarks.load.Protocol;
import dev.ringway.testkit.RealServer;
import java.util.List;
import java.util.function.Function;

/**
 * One side of a race.
 *
 * @param name for a peer, its column; for Ringway, the end of its row's name
 * @param variant tells apart a peer's entrants, of which only the fastest is reported
 * @param backends the servers behind a proxy
 */
record Entrant(
    String name, String variant, Protocol protocol, Recipe server, List<Recipe> backends) {
  /** How to start a process, given its running backends. Recipes with one id share one process. */
  record Recipe(String id, Function<List<RealServer>, RealServer> start) {}

  Entrant named(String newName) {
    return new Entrant(newName, variant, protocol, server, backends);
  }
}
