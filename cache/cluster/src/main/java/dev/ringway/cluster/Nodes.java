package dev.ringway.cluster;

import java.util.List;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Stat;

/** Writes that ZooKeeper has no single call for. What they create has the pool's ACL. */
record Nodes(PoolPaths paths) {
  static final int ANY_VERSION = -1;

  /** Sets a node's data, and creates it and its parents if need be. */
  void put(ZooKeeper zooKeeper, String path, byte[] data, CreateMode mode)
      throws KeeperException, InterruptedException {
    try {
      zooKeeper.setData(path, data, ANY_VERSION);
    } catch (KeeperException.NoNodeException absent) {
      List<ACL> acl = ensureFolder(zooKeeper, ZKPaths.getPathAndNode(path).getPath());
      try {
        zooKeeper.create(path, data, acl, mode);
      } catch (KeeperException.NodeExistsException overtaken) {
        zooKeeper.setData(path, data, ANY_VERSION);
      }
    }
  }

  /** Creates the pool's node or one right under it, if need be, and returns the pool's ACL. */
  List<ACL> ensureFolder(ZooKeeper zooKeeper, String path)
      throws KeeperException, InterruptedException {
    ZKPaths.mkdirs(zooKeeper, paths.pool());
    List<ACL> acl = zooKeeper.getACL(paths.pool(), new Stat());
    if (zooKeeper.exists(path, false) == null) {
      try {
        zooKeeper.create(path, new byte[0], acl, CreateMode.PERSISTENT);
      } catch (KeeperException.NodeExistsException overtaken) {
        // By another party.
      }
    }
    return acl;
  }
}
