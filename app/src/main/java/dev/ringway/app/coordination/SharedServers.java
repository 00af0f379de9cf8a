package dev.ringway.app.coordination;

import dev.ringway.app.input.Origin;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Server;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Two rings on one server would fight over its marker, and move each other's keys. */
public final class SharedServers {
  private SharedServers() {}

  /** Call it before any ring is founded, since a marker outlasts the refusal. */
  public static void refuse(List<PoolSettings> pools, Function<String, Origin> originOfPool) {
    Map<List<Object>, String> users = new HashMap<>();
    for (PoolSettings pool : pools) {
      for (Server server : pool.servers()) {
        String first = users.putIfAbsent(List.of(server.address(), pool.database()), pool.name());
        if (first != null && !first.equals(pool.name())) {
          throw originOfPool
              .apply(pool.name())
              .problem(
                  "it shares %s with pool '%s', and a ring that can change needs servers or a Redis database of its own; part the two, or run 'ringway router' without --zookeeper"
                      .formatted(server.address(), first));
        }
      }
    }
  }
}
