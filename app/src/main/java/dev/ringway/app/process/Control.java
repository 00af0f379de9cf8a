package dev.ringway.app.process;

import dev.ringway.app.admin.AdminSettings;
import dev.ringway.app.coordination.CoordinationSettings;
import dev.ringway.app.stats.StatsPort;
import org.jspecify.annotations.Nullable;

/**
 * How a process's rings are changed and watched.
 *
 * @param coordination null if the process has no ZooKeeper
 * @param stats null if the process has no port for twemproxy's statistics
 */
public record Control(
    @Nullable CoordinationSettings coordination,
    AdminSettings admin,
    StatsPort.@Nullable Settings stats,
    Drain drain) {
  public static final Control NONE = new Control(null, AdminSettings.DEFAULT);

  public Control(@Nullable CoordinationSettings coordination, AdminSettings admin) {
    this(coordination, admin, null, Drain.DEFAULT);
  }

  public Control withStats(StatsPort.@Nullable Settings port) {
    return new Control(coordination, admin, port, drain);
  }

  public Control withDrain(Drain other) {
    return new Control(coordination, admin, stats, other);
  }
}
