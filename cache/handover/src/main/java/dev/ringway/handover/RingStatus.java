package dev.ringway.handover;

import dev.ringway.cluster.Progress;
import dev.ringway.pool.Pool;
import dev.ringway.pool.ServerHealth;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.RingState;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A ring as one process sees it now.
 *
 * @param health by address, for every server on either side of the change
 * @param progress of the change under way
 * @param rate the most keys to move in a second, or 0 for no limit
 */
public record RingStatus(
    RingState state,
    Map<String, Health> health,
    Progress progress,
    long rate,
    int parties,
    boolean coordinatorAnswers) {

  public static Map<String, Health> healthIn(Pool pool, RingState state) {
    Map<String, Health> all = new LinkedHashMap<>();
    for (Server server : state.servers()) {
      ServerHealth known = pool.health(server);
      all.put(
          server.address(),
          known.hasOldData() ? Health.OLD_DATA : known.isDown() ? Health.SILENT : Health.ANSWERING);
    }
    return all;
  }

  /** What this process knows of one server. */
  public enum Health {
    ANSWERING,
    SILENT,
    /** It restarted with data of an earlier run. A store waits for {@code accept} or a wipe. */
    OLD_DATA
  }
}
