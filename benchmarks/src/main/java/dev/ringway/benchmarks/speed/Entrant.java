package dev.ringway.benchmarks.speed;

import dev.ringway.testkit.RealServer;
import java.util.List;
import java.util.function.Function;

/**
 * One side of a race.
 *
 * @param name for a peer, its column; for Ringway, the end of its row's name
 * @param variant tells apart a peer's entrants, of which only the fastest is reported
 * @param chain the processes under test: a server, and then any that stand in front of it
 * @param backends the servers behind a proxy
 */
record Entrant(
    String name, String variant, Dialect dialect, List<Recipe> chain, List<Recipe> backends) {
  /** How to start a process, given those right behind it. Recipes with one id share one process. */
  record Recipe(String id, Function<List<RealServer>, RealServer> start) {}

  Entrant named(String newName) {
    return new Entrant(newName, variant, dialect, chain, backends);
  }

  /** Returns the id of the process that clients connect to. */
  String id() {
    return chain.get(chain.size() - 1).id();
  }
}
