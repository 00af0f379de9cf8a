package dev.ringway.cluster;

import static dev.ringway.cluster.Nodes.ANY_VERSION;

import dev.ringway.cluster.SmallFormat.Entry;
import dev.ringway.pool.Membership;
import java.util.List;
import java.util.UUID;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;

/** A party's ephemeral node. One thread writes it. */
final class Registration {
  private static final long NOTHING = -1;

  private final PoolPaths paths;
  private final Membership membership;
  private final Whereabouts whereabouts;
  private final UUID id = UUID.randomUUID();

  private String path = "";
  private volatile long written = NOTHING;

  Registration(PoolPaths paths, Membership membership, Whereabouts whereabouts) {
    this.paths = paths;
    this.membership = membership;
    this.whereabouts = whereabouts;
  }

  /** Whether the party has acknowledged more than is written. Any thread may ask. */
  boolean isBehind() {
    return written != membership.acknowledged();
  }

  /** Brings the node up to date, and makes a write that a quorum has confirmed on return. */
  void confirm(ZooKeeper zooKeeper) throws KeeperException, InterruptedException {
    long session = zooKeeper.getSessionId();
    if (session == 0) {
      // Its session has yet to begin, and would outlive a node under this name.
      throw new KeeperException.ConnectionLossException();
    }
    // A node of its own for each session: that of the last one may linger, and then vanish.
    String current = "%s/%s-%x".formatted(paths.parties(), id, session);
    if (isBehind() || !current.equals(path)) {
      write(zooKeeper, current);
      return;
    }
    try {
      // Not a write to the node itself, which would wake every party that watches it.
      zooKeeper.multi(
          List.of(Op.check(path, ANY_VERSION), Op.setData(paths.root(), new byte[0], ANY_VERSION)));
    } catch (KeeperException.NoNodeException deleted) {
      write(zooKeeper, current);
    }
  }

  private void write(ZooKeeper zooKeeper, String current)
      throws KeeperException, InterruptedException {
    Entry entry =
        new Entry(membership.state().cluster().id(), membership.acknowledged(), whereabouts);
    new Nodes(paths).put(zooKeeper, current, SmallFormat.write(entry), CreateMode.EPHEMERAL);
    path = current;
    written = entry.acknowledged();
  }
}
