package dev.ringway.app.serve;

import dev.ringway.app.cli.Flags;
import dev.ringway.app.config.NodeDefaults;
import dev.ringway.app.input.Origin;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import picocli.CommandLine.Option;

/** The flags that say what a node holds. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class StoreFlags {
  static final Origin MEMORY = new Origin("--memory");

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = Flags.Size.class,
      defaultValue = NodeDefaults.MEMORY,
      description = "A node's memory for items and their index (default: ${DEFAULT-VALUE}).")
  long memory;

  @Option(
      names = "--max-value-size",
      paramLabel = "SIZE",
      converter = Flags.SmallSize.class,
      defaultValue = NodeDefaults.MAX_VALUE_SIZE,
      description = "The largest value (default: ${DEFAULT-VALUE}).")
  int maxValueSize;

  @Option(
      names = "--eviction",
      paramLabel = "POLICY",
      converter = Flags.EvictionName.class,
      defaultValue = NodeDefaults.EVICTION,
      description = "scan_resistant (the default) or lru.")
  Eviction eviction;

  StoreSettings settings(int threads) {
    return new Origin("--memory or --max-value-size")
        .check(() -> new StoreSettings(memory, maxValueSize, eviction, threads));
  }
}
