package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Value;
import dev.ringway.node.NodeSettings;
import dev.ringway.node.restart.RestartSettings;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an entry of {@code nodes} in a ringway.yaml. */
record NodeFormat(Configuration configuration, Path path, Scope scope) {
  private static final List<String> KEYS =
      Stream.of(
              List.of("listen", "resp_listen", "memory", "max_value_size", "eviction"),
              List.of("snapshot_dir", "restart_grace", "snapshot_max_age"),
              ListenerKeys.KEYS,
              AccessKeys.FOR_CLIENTS)
          .flatMap(List::stream)
          .toList();

  NodeSettings read(Value entry) {
    Section node = entry.section(KEYS);
    long memory = node.get("memory", Parse::size, NodeDefaults.MEMORY);
    int maxValue = node.get("max_value_size", Parse::smallSize, NodeDefaults.MAX_VALUE_SIZE);
    Eviction eviction =
        node.get("eviction", text -> Parse.choice(text, Eviction.class), NodeDefaults.EVICTION);
    Gate gate = scope == Scope.EVERYTHING ? new AccessKeys(node, path).forClients() : Gate.OPEN;
    return new NodeSettings(
        entry
            .origin()
            .check(() -> new StoreSettings(memory, maxValue, eviction, configuration.threads())),
        ListenerKeys.read(configuration, node.require("listen"), node, gate),
        node.find("resp_listen")
            .map(listen -> ListenerKeys.read(configuration, listen, node, gate))
            .orElse(null),
        gate.credentials(),
        restart(entry, node));
  }

  private @Nullable RestartSettings restart(Value entry, Section node) {
    Path folder = node.find("snapshot_dir", path.toAbsolutePath()::resolveSibling).orElse(null);
    if (folder == null) {
      Optional<Value> stray = node.find("restart_grace").or(() -> node.find("snapshot_max_age"));
      if (stray.isPresent()) {
        throw stray
            .get()
            .problem(stray.get().key() + " needs snapshot_dir; add that, or remove this");
      }
      return null;
    }
    Duration grace = node.get("restart_grace", Parse::duration, NodeDefaults.RESTART_GRACE);
    Duration maxAge = node.get("snapshot_max_age", Parse::duration, NodeDefaults.SNAPSHOT_MAX_AGE);
    return entry.origin().check(() -> new RestartSettings(folder, grace, maxAge));
  }
}
