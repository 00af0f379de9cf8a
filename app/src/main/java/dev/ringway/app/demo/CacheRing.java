package dev.ringway.app.demo;

import dev.ringway.app.admin.Json;
import dev.ringway.app.admin.Order;
import dev.ringway.app.admin.RingReport;
import dev.ringway.app.cli.AdminClient;
import dev.ringway.app.input.UserException;
import dev.ringway.cluster.Coordinator;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Members;
import dev.ringway.ring.change.RingState;
import dev.ringway.transport.Address;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * Resets and grows the demo's ring.
 *
 * <p>Ringway has no command that changes a ring and leaves the keys behind. To show that, this
 * writes a new list of servers straight into ZooKeeper. Both instances take it up at once, which is
 * the best case of deploying a new list.
 */
final class CacheRing implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** The client's own keys, by which it can clear a cache. Each entry depends on one. */
  private static final String GENERATION_KEYS = "rw/*/!*-generation";

  private final List<Server> nodes;
  private final Coordinator coordinator;
  private final AdminClient admin;

  CacheRing(Site site) {
    nodes = site.nodes();
    coordinator = Coordinator.connect(site.zooKeeper());
    admin = new AdminClient(List.of(Address.loopback(site.adminPort())));
  }

  /** Goes back to three empty nodes. */
  void reset(Strategy strategy) throws IOException, InterruptedException {
    switchTo(new Members(strategy.placement, nodes.subList(0, 3), Set.of()));
    for (Server node : nodes) {
      flush(node);
    }
  }

  private static void flush(Server node) throws IOException {
    try (NodeConnection connection = new NodeConnection(node)) {
      connection.flush();
    }
  }

  /** Returns once the fourth node is in the ring. */
  void grow(Strategy strategy) throws IOException, InterruptedException {
    if (strategy == Strategy.HANDOVER) {
      // It may have been given the new ring's marker while it was leaving, and would be refused.
      flush(nodes.get(3));
      Order order = new Order();
      order.server = nodes.get(3).address();
      order.name = nodes.get(3).name();
      order.wipe = true;
      admin.post("/ring/add", order);
      await(() -> isComplete(Json.readAnswer(admin.ask("/ring"), RingReport.class)));
    } else {
      switchTo(new Members(strategy.placement, nodes, Set.of()));
    }
  }

  private boolean isComplete(RingReport ring) {
    return ring.step() == null && ring.servers().size() == nodes.size();
  }

  /**
   * Puts them on every node. Other clients have no such keys, and losing one loses a whole node's
   * entries, which would make modulo and the plain ring look worse than they are.
   */
  void copyGenerationKeys() throws IOException {
    for (Server source : nodes.subList(0, 3)) {
      for (Server target : nodes) {
        try (NodeConnection from = new NodeConnection(source);
            NodeConnection to = new NodeConnection(target)) {
          from.copyTo(to, GENERATION_KEYS);
        }
      }
    }
  }

  private void switchTo(Members members) throws IOException, InterruptedException {
    await(coordinator::isConnected);
    await(
        () -> {
          RingState old = coordinator.stored(Site.POOL).orElseThrow();
          return coordinator.replace(
              Site.POOL,
              new RingState(old.cluster(), old.epoch() + 1, members, old.leader(), null, Set.of()));
        });
  }

  private interface Condition {
    boolean holds() throws IOException;
  }

  private static void await(Condition condition) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.holds()) {
      if (System.nanoTime() - deadline > 0) {
        throw new UserException(
            "The ring did not change within %d minutes. Run the demo on a less busy machine."
                .formatted(PATIENCE.toMinutes()));
      }
      Thread.sleep(100);
    }
  }

  @Override
  public void close() {
    coordinator.close();
  }
}
