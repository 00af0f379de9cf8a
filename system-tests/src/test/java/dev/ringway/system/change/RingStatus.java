package dev.ringway.system.change;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * A router's answer to {@code GET /ring}.
 *
 * @param ring a digest of the servers, which only a completed change alters
 * @param step null unless a change is under way
 * @param roles by each server's address
 */
public record RingStatus(
    long epoch,
    String ring,
    String leader,
    Step step,
    boolean aborted,
    long keysMoved,
    boolean leadsHere,
    boolean coordinatorAnswers,
    String obstacle,
    Map<String, String> roles,
    Map<String, String> health) {

  public enum Step {
    PREPARE,
    GATHER,
    MOVE,
    RELEASE
  }

  public static RingStatus parse(String json) {
    Map<?, ?> ring = (Map<?, ?>) new Load(LoadSettings.builder().build()).loadFromString(json);
    Map<String, String> roles = new TreeMap<>();
    Map<String, String> health = new TreeMap<>();
    for (Object each : (List<?>) ring.get("servers")) {
      Map<?, ?> server = (Map<?, ?>) each;
      roles.put((String) server.get("address"), (String) server.get("role"));
      health.put((String) server.get("address"), (String) server.get("health"));
    }
    return new RingStatus(
        ((Number) ring.get("epoch")).longValue(),
        (String) ring.get("ring"),
        (String) ring.get("leader"),
        ring.get("step") instanceof String step
            ? Step.valueOf(step.toUpperCase(Locale.ROOT))
            : null,
        Boolean.TRUE.equals(ring.get("aborted")),
        ring.get("keysMoved") instanceof Number moved ? moved.longValue() : 0,
        Boolean.TRUE.equals(ring.get("leadsHere")),
        Boolean.TRUE.equals(ring.get("coordinatorAnswers")),
        (String) ring.get("obstacle"),
        roles,
        health);
  }

  /** Whether routers that answered so share one ring and one leader, and ZooKeeper answers them. */
  public static boolean agree(List<RingStatus> all) {
    return all.stream().allMatch(RingStatus::coordinatorAnswers)
        && all.stream().filter(RingStatus::leadsHere).count() == 1
        && all.stream().map(RingStatus::epoch).distinct().count() == 1;
  }

  public boolean isCalm() {
    return step == null && roles.values().stream().allMatch("in"::equals);
  }
}
