package dev.ringway.benchmarks.speed;

import java.util.List;
import java.util.Optional;

/** Who runs in a suite. Naming an entrant starts nothing. */
interface Lineup {
  List<Entrant> ours(Scenario scenario);

  List<Entrant> peers(Scenario scenario);

  /** Returns Ringway in a process that serves only this dialect, unless it lacks backends. */
  Optional<Entrant> oursIn(Dialect dialect, Setup setup);

  /** Returns the peers that speak the dialect, which may be none. */
  List<Entrant> peersIn(Dialect dialect, Setup setup);
}
