package dev.ringway.handover.survey;

import dev.ringway.protocol.Figures;
import dev.ringway.ring.Server;
import java.util.List;

/**
 * What a server is, and what it can take.
 *
 * @param software its name and version
 * @param run equal for two addresses of one server; on memcached, perhaps for two servers too
 * @param databases those in which it holds keys of the pool
 * @param largestItem in bytes, or {@link #UNLIMITED}
 */
record Profile(
    Server server,
    String software,
    boolean isNode,
    String run,
    Occupant occupant,
    List<Integer> databases,
    long largestItem,
    Memory memory) {
  static final long UNLIMITED = Long.MAX_VALUE;

  /**
   * In bytes.
   *
   * @param usedWhenEmpty what the server needs for itself
   * @param evicts whether it makes room for a new item by dropping old ones
   */
  record Memory(long limit, long used, long usedWhenEmpty, boolean evicts, PinnedShare pinned) {}

  /** The bytes that a node's pinned keys may take, and do. Other servers pin nothing. */
  record PinnedShare(long limit, long used) {
    static PinnedShare of(Figures figures) {
      return figures.isOfNode()
          ? new PinnedShare(figures.number("pinned_limit_bytes"), figures.number("pinned_bytes"))
          : new PinnedShare(UNLIMITED, 0);
    }

    /** A node refuses new keys a sixteenth short of the limit. */
    long limitForNewKeys() {
      return limit - limit / 16;
    }
  }

  /** Servers give a limit that they lack as 0. */
  static long limit(long stated) {
    return stated > 0 ? stated : UNLIMITED;
  }

  String label() {
    return server.label();
  }
}
