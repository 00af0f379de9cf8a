package dev.ringway.benchmarks.speed;

import java.util.List;

/** Who runs in a suite. Naming an entrant starts nothing. */
interface Lineup {
  List<Entrant> ours(Scenario scenario);

  List<Entrant> peers(Scenario scenario);
}
