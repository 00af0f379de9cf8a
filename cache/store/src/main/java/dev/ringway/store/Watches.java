package dev.ringway.store;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Counts the writes to a shard's watched keys. A version cannot stand in for this: it is gone with
 * its item, so it would miss a key that came and went.
 */
final class Watches {
  static final class Tally {
    /** Under the shard's lock. */
    long writes;

    private int watchers;
  }

  private final Map<Long, Tally> byHash = new ConcurrentHashMap<>();

  /**
   * Under the shard's lock. It may stay true until the next write after the last watch has left.
   */
  private boolean mayHaveAny;

  Tally join(long hash) {
    mayHaveAny = true;
    return byHash.compute(
        hash,
        (same, known) -> {
          Tally tally = known == null ? new Tally() : known;
          tally.watchers++;
          return tally;
        });
  }

  void leave(long hash) {
    byHash.computeIfPresent(hash, (same, tally) -> --tally.watchers == 0 ? null : tally);
  }

  void written(long hash) {
    if (mayHaveAny) {
      Tally tally = byHash.get(hash);
      if (tally != null) {
        tally.writes++;
      }
      mayHaveAny = !byHash.isEmpty();
    }
  }
}
