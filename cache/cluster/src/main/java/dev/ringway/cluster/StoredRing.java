package dev.ringway.cluster;

import static dev.ringway.cluster.Nodes.ANY_VERSION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.CreateMode.PERSISTENT;
import static org.apache.zookeeper.CreateMode.PERSISTENT_SEQUENTIAL;

import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.StateFormat;
import dev.ringway.ring.change.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** Reads and writes one pool's state. Every write reads first, so none replaces what it cannot. */
record StoredRing(PoolPaths paths) {
  /** Far more epochs than can pass while one call waits. */
  private static final int RECEIPTS_KEPT = 64;

  /**
   * ZooKeeper drops the connection of a request above its jute.maxbuffer of 1 MiB. The rest is room
   * for what a change adds to its state on the way.
   */
  private static final int MOST_BYTES_TO_BEGIN = 900_000;

  /** Reads the state, after this session's server has caught up with its ensemble. */
  Optional<RingState> read(ZooKeeper zooKeeper) throws KeeperException, InterruptedException {
    return read(zooKeeper, paths.state(), new Stat());
  }

  Optional<RingState> readFirst(ZooKeeper zooKeeper) throws KeeperException, InterruptedException {
    return read(zooKeeper, paths.first(), new Stat());
  }

  /** Reads the state, which must be there. */
  RingState require(ZooKeeper zooKeeper) throws KeeperException, InterruptedException {
    return require(zooKeeper, new Stat());
  }

  RingState require(ZooKeeper zooKeeper, Stat stat) throws KeeperException, InterruptedException {
    return read(zooKeeper, paths.state(), stat).orElseThrow(this::gone);
  }

  /** Stores the first state unless there is one, and returns what is stored. */
  RingState found(ZooKeeper zooKeeper, RingState first)
      throws KeeperException, InterruptedException {
    if (read(zooKeeper).isEmpty()) {
      requireRoom(2 * bytes(first).length);
      List<ACL> acl = new Nodes(paths).ensureFolder(zooKeeper, paths.pool());
      try {
        zooKeeper.multi(
            List.of(
                Op.create(paths.state(), bytes(first), acl, PERSISTENT),
                zooKeeper.exists(paths.first(), false) == null
                    ? Op.create(paths.first(), bytes(first), acl, PERSISTENT)
                    : Op.setData(paths.first(), bytes(first), ANY_VERSION)));
      } catch (KeeperException.NodeExistsException overtaken) {
        return require(zooKeeper);
      }
    }
    return require(zooKeeper);
  }

  /** Moves the state to a backup node, if it is still the given one. */
  void setAside(ZooKeeper zooKeeper, RingState old) throws KeeperException, InterruptedException {
    Stat stat = new Stat();
    if (read(zooKeeper, paths.state(), stat).equals(Optional.of(old))) {
      List<ACL> acl = new Nodes(paths).ensureFolder(zooKeeper, paths.pool());
      zooKeeper.multi(
          List.of(
              Op.delete(paths.state(), stat.getVersion()),
              Op.create(paths.backup(), bytes(old), acl, PERSISTENT_SEQUENTIAL)));
    }
  }

  /**
   * Returns a compare-and-set on the epoch before. A receipt goes into the same transaction: when a
   * reply is lost, it tells the next attempt that the write landed, whatever was stored since.
   *
   * @param conditions checks for that transaction, whose failure is thrown
   */
  Session.Work<Boolean> replacement(RingState next, Op... conditions) {
    String receipt = UUID.randomUUID().toString();
    return zooKeeper -> {
      if (next.step() == Step.PREPARE) {
        requireRoom(bytes(next).length);
      }
      while (true) {
        Stat stat = new Stat();
        RingState stored = require(zooKeeper, stat);
        List<String> receipts = text(zooKeeper.getData(paths.pool(), false, null)).lines().toList();
        if (receipts.contains(receipt)) {
          return true;
        }
        if (stored.epoch() != next.epoch() - 1
            || !stored.cluster().id().equals(next.cluster().id())) {
          return false;
        }
        String kept =
            Stream.concat(Stream.of(receipt), receipts.stream())
                .limit(RECEIPTS_KEPT)
                .collect(Collectors.joining("\n"));
        List<Op> transaction = new ArrayList<>(List.of(conditions));
        transaction.add(Op.setData(paths.state(), bytes(next), stat.getVersion()));
        transaction.add(Op.setData(paths.pool(), kept.getBytes(UTF_8), ANY_VERSION));
        try {
          zooKeeper.multi(transaction);
          return true;
        } catch (KeeperException.BadVersionException overtaken) {
          // Perhaps by an earlier attempt of this very write, so look again.
        }
      }
    };
  }

  private Optional<RingState> read(ZooKeeper zooKeeper, String path, Stat stat)
      throws KeeperException, InterruptedException {
    zooKeeper.sync(path, (code, synced, context) -> {}, null);
    try {
      return Optional.of(StateFormat.read(text(zooKeeper.getData(path, false, stat))));
    } catch (KeeperException.NoNodeException absent) {
      return Optional.empty();
    } catch (StateFormat.Unreadable e) {
      throw new CoordinatorException(
          "Cannot use %s in ZooKeeper: %s.".formatted(path, e.getMessage()));
    }
  }

  private static void requireRoom(int bytes) {
    if (bytes > MOST_BYTES_TO_BEGIN) {
      throw new CoordinatorException(
          ("The ring would take %d bytes in ZooKeeper, and the limit is %d. Give its servers shorter"
                  + " addresses and names, or split the pool.")
              .formatted(bytes, MOST_BYTES_TO_BEGIN));
    }
  }

  private CoordinatorException gone() {
    return new CoordinatorException(
        ("ZooKeeper has lost the ring (%s is gone), so changes and failover have stopped. Restore"
                + " its data, or restart one router with --take-over.")
            .formatted(paths.state()));
  }

  private static String text(byte @Nullable [] data) {
    return data == null ? "" : new String(data, UTF_8);
  }

  static byte[] bytes(RingState state) {
    return StateFormat.write(state).getBytes(UTF_8);
  }
}
