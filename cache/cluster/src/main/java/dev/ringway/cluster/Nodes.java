package dev.ringway.cluster;

import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;

/** Writes that ZooKeeper has no single call for. */
final class Nodes {
  static final int ANY_VERSION = -1;

  private Nodes() {}

  /** Sets a node's data, and creates it and its parents if need be. */
  static void put(ZooKeeper zooKeeper, String path, byte[] data, CreateMode mode)
      throws KeeperException, InterruptedException {
    try {
      zooKeeper.setData(path, data, ANY_VERSION);
    } catch (KeeperException.NoNodeException absent) {
      ZKPaths.mkdirs(zooKeeper, path, /* makeLastNode= */ false);
      try {
        zooKeeper.create(path, data, OPEN_ACL_UNSAFE, mode);
      } catch (KeeperException.NodeExistsException overtaken) {
        zooKeeper.setData(path, data, ANY_VERSION);
      }
    }
  }

  static Op creation(String path, byte[] data, CreateMode mode) {
    return Op.create(path, data, OPEN_ACL_UNSAFE, mode);
  }
}
