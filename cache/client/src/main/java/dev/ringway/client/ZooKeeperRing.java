package dev.ringway.client;

import dev.ringway.cluster.Coordinator;
import dev.ringway.cluster.CoordinatorException;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.change.Members;
import dev.ringway.ring.change.RingState;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The only user of the optional ZooKeeper module. A client is a party, and never the leader. */
final class ZooKeeperRing {
  private ZooKeeperRing() {}

  static RingwayClient follow(
      String connectString,
      String name,
      @Nullable String password,
      ClientSettings settings,
      Function<Members, PoolSettings> poolOf) {
    Coordinator coordinator = Coordinator.connect(connectString, password, List.of());
    try {
      RingState state = coordinator.stored(name).orElseThrow(() -> noRing(connectString, name));
      Pool pool = new Pool(poolOf.apply(state.members()), state);
      coordinator.join(name, pool.membership());
      return new RingwayClient(settings, pool, coordinator::close);
    } catch (RuntimeException failure) {
      coordinator.close();
      throw failure instanceof CoordinatorException
          ? new CacheUnavailableException(
              "cannot read the ring from %s: %s".formatted(connectString, failure.getMessage()))
          : failure;
    }
  }

  private static CacheException noRing(String connectString, String name) {
    return new CacheUnavailableException(
        "ZooKeeper at %s has no pool '%s'; start a router that has it, or correct the name"
            .formatted(connectString, name));
  }
}
