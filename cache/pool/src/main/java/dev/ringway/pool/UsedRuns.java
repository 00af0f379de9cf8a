package dev.ringway.pool;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The runs of one server that this process has used. They show a snapshot to be out of date where
 * no leader can: in a fixed list, or if the leader never met the run that came between. Safe to
 * share between threads.
 */
final class UsedRuns {
  private static final int MOST_RUNS = 16;

  /** Oldest first. */
  private final List<String> runs = new ArrayList<>();

  /** Of the latest run. */
  private final Set<Integer> emptiedDatabases = new HashSet<>();

  synchronized int count() {
    return runs.size();
  }

  /** Returns whether the run is new here. */
  synchronized boolean add(String run) {
    if (runs.contains(run)) {
      return false;
    }
    if (runs.size() == MOST_RUNS) {
      runs.remove(0);
    }
    emptiedDatabases.clear();
    return runs.add(run);
  }

  /** Whether the database holds a snapshot's data, and another run has been used since its save. */
  synchronized boolean outdate(Identity server, int database) {
    int saver = runs.indexOf(server.restart().restoredFrom());
    return saver >= 0
        && runs.indexOf(server.run()) > saver + 1
        && !emptiedDatabases.contains(database);
  }

  synchronized void emptied(String run, int database) {
    if (runs.indexOf(run) == runs.size() - 1) {
      emptiedDatabases.add(database);
    }
  }
}
