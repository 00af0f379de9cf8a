package dev.ringway.app;

import dev.ringway.app.admin.AdminSettings;
import dev.ringway.app.coordination.CoordinationSettings;
import org.jspecify.annotations.Nullable;

/**
 * How a process's rings are changed and watched.
 *
 * @param coordination null if the process has no ZooKeeper
 */
record Control(@Nullable CoordinationSettings coordination, AdminSettings admin) {
  static final Control NONE = new Control(null, AdminSettings.DEFAULT);
}
