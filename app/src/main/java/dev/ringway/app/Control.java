package dev.ringway.app;

import dev.ringway.app.coordination.CoordinationSettings;
import org.jspecify.annotations.Nullable;

/**
 * How a process's rings are changed and watched.
 *
 * @param coordination null if the process has no ZooKeeper
 * @param adminPort null unless the user has asked for one
 */
record Control(@Nullable CoordinationSettings coordination, @Nullable Integer adminPort) {
  static final Control NONE = new Control(null, null);
}
