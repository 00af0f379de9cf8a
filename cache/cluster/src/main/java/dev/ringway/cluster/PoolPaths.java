package dev.ringway.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;

/**
 * Where one pool's nodes are.
 *
 * @param root the node above all pools; renewals write to it, since nobody watches it
 * @param pool the node above the rest; it holds the receipts of the latest writes of the state
 */
record PoolPaths(String root, String pool) {
  static PoolPaths of(String root, String name) {
    // The prefix keeps a name such as ".." from being a step in the path.
    return new PoolPaths(root, root + "/pool-" + URLEncoder.encode(name, UTF_8));
  }

  String state() {
    return pool + "/state";
  }

  /** The state that the ring was founded with. */
  String first() {
    return pool + "/first";
  }

  /** The prefix of the states of rings that were set aside. */
  String backup() {
    return pool + "/backup-";
  }

  String parties() {
    return pool + "/parties";
  }

  String election() {
    return pool + "/election";
  }

  String rate() {
    return pool + "/rate";
  }

  String progress() {
    return pool + "/progress";
  }
}
