package dev.ringway.app.coordination;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.app.input.Origin;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedServersTest {
  @Test
  void twoPoolsMayShareAServerOnlyInDifferentDatabases() {
    assertThatThrownBy(() -> refuse(List.of(pool("a", 0), pool("b", 0))))
        .hasMessageContainingAll("host:1", "pool 'a'", "without --zookeeper");
    assertThatNoException().isThrownBy(() -> refuse(List.of(pool("a", 0), pool("b", 1))));
  }

  private static PoolSettings pool(String name, int database) {
    List<Server> servers =
        List.of(new Server("host", 1, 1, "one"), new Server("host", 1, 1, "two"));
    return new PoolSettings(
        name,
        Backend.REDIS,
        Placement.DEFAULT,
        servers,
        PoolSettings.Data.STORE,
        Duration.ZERO,
        database,
        false,
        false,
        false,
        PoolAccess.OPEN);
  }

  private static void refuse(List<PoolSettings> pools) {
    SharedServers.refuse(pools, Origin::pool);
  }
}
