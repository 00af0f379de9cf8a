package dev.ringway.cluster;

import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.utils.CloseableUtils;
import org.jspecify.annotations.Nullable;

/** A process's place in one pool's election. One thread enters and withdraws. */
final class Candidacy {
  private final Session session;
  private final PoolPaths paths;
  private volatile @Nullable LeaderLatch latch;

  Candidacy(Session session, PoolPaths paths) {
    this.session = session;
    this.paths = paths;
  }

  void enter() {
    if (latch == null) {
      // Curator would create it open to all.
      session.call(zooKeeper -> new Nodes(paths).ensureFolder(zooKeeper, paths.election()));
      LeaderLatch entered = new LeaderLatch(session.curator(), paths.election());
      try {
        entered.start();
      } catch (Exception e) {
        throw session.silence();
      }
      latch = entered;
    }
  }

  void withdraw() {
    CloseableUtils.closeQuietly(latch);
    latch = null;
  }

  /** Returns the node with which it last won, and which is there for as long as that stands. */
  @Nullable String winningNode() {
    LeaderLatch current = latch;
    return current == null ? null : current.getLastPathIsLeader();
  }

  boolean hasWon() {
    LeaderLatch current = latch;
    return current != null && current.hasLeadership();
  }
}
