package dev.ringway.cluster;

import static dev.ringway.cluster.Nodes.ANY_VERSION;
import static org.apache.zookeeper.ZooDefs.Ids.CREATOR_ALL_ACL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import dev.ringway.ring.Server;
import dev.ringway.ring.change.RingState;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;

/**
 * Keeps a pool's nodes from those who lack its password: whoever can write its state is sent its
 * keys and its servers' password.
 *
 * <ul>
 *   <li>Only this class chooses an ACL. A new node copies the pool's, so every party can read it.
 *   <li>Anyone may have written a state that is not locked. It is taken only if it sends keys
 *       nowhere but where a trusted state does.
 *   <li>The root stays open, since all pools share it. A node with children cannot be deleted.
 * </ul>
 */
record RingLock(PoolPaths paths, Login login) {
  /** Makes the stored ring's ACLs fit the login, whatever password they were for. */
  void fit(ZooKeeper zooKeeper, Supplier<List<RingState>> trusted)
      throws KeeperException, InterruptedException {
    if (login.locks()) {
      lockState(zooKeeper, trusted);
      setAll(zooKeeper, paths.pool(), CREATOR_ALL_ACL);
    } else if (login.unlocks()) {
      setAll(zooKeeper, paths.pool(), OPEN_ACL_UNSAFE);
    }
  }

  /** Locks a ring that is open, as one is that comes back from an old backup. */
  void restore(ZooKeeper zooKeeper, RingState trusted)
      throws KeeperException, InterruptedException {
    if (login.locks() && !isLocked(zooKeeper, paths.state())) {
      fit(zooKeeper, () -> List.of(trusted));
    }
  }

  private void lockState(ZooKeeper zooKeeper, Supplier<List<RingState>> trusted)
      throws KeeperException, InterruptedException {
    while (!isLocked(zooKeeper, paths.pool()) || !isLocked(zooKeeper, paths.state())) {
      Stat stat = new Stat();
      RingState state = new StoredRing(paths).require(zooKeeper, stat);
      requireKnown(state, trusted.get());
      zooKeeper.setACL(paths.pool(), CREATOR_ALL_ACL, ANY_VERSION);
      byte[] checked = StoredRing.bytes(state);
      try {
        // Not setACL, which could lock in what was written since the check.
        zooKeeper.multi(
            List.of(
                Op.delete(paths.state(), stat.getVersion()),
                Op.create(paths.state(), checked, CREATOR_ALL_ACL, CreateMode.PERSISTENT)));
      } catch (KeeperException.BadVersionException overtaken) {
        // Look again.
      }
    }
  }

  private void requireKnown(RingState state, List<RingState> trusted) {
    Set<String> known = trusted.stream().flatMap(RingLock::recipients).collect(Collectors.toSet());
    List<String> unknown = recipients(state).filter(each -> !known.contains(each)).toList();
    if (!unknown.isEmpty()) {
      throw new CoordinatorException(
          ("The ring in %s is not yet locked with this password, and sends keys to"
                  + " %s, which neither the configuration nor the servers' markers name. If that is"
                  + " yours, start once with --take-over. If not, start with an empty --data-dir or"
                  + " another ZooKeeper path, and --take-over.")
              .formatted(paths.state(), String.join(" and ", unknown)));
    }
  }

  private static Stream<String> recipients(RingState state) {
    return Stream.concat(
        state.servers().stream().map(Server::address),
        Stream.ofNullable(state.change() == null ? null : state.leader()));
  }

  private boolean isLocked(ZooKeeper zooKeeper, String path)
      throws KeeperException, InterruptedException {
    try {
      return zooKeeper.getACL(path, new Stat()).stream().map(ACL::getId).anyMatch(login::owns);
    } catch (KeeperException.NoNodeException absent) {
      return false;
    }
  }

  /** Parents first, so that what is created meanwhile has the new ACL. */
  private static void setAll(ZooKeeper zooKeeper, String path, List<ACL> acl)
      throws KeeperException, InterruptedException {
    try {
      zooKeeper.setACL(path, acl, ANY_VERSION);
      for (String child : zooKeeper.getChildren(path, false)) {
        setAll(zooKeeper, path + "/" + child, acl);
      }
    } catch (KeeperException.NoNodeException left) {
      // A party has left.
    }
  }
}
