package dev.ringway.cluster;

import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.utils.CloseableUtils;
import org.jspecify.annotations.Nullable;

/** A process's place in one pool's election. One thread enters and withdraws. */
final class Candidacy {
  private final Session session;
  private final String path;
  private volatile @Nullable LeaderLatch latch;

  Candidacy(Session session, String path) {
    this.session = session;
    this.path = path;
  }

  void enter() {
    if (latch == null) {
      LeaderLatch entered = new LeaderLatch(session.curator(), path);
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
