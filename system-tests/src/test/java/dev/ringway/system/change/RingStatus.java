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
 * @param step null unless a change is under way
 * @param roles by each server's address
 */
record RingStatus(
    long epoch,
    String leader,
    Step step,
    boolean aborted,
    long keysMoved,
    boolean leadsHere,
    boolean coordinatorAnswers,
    Map<String, String> roles) {

  enum Step {
    PREPARE,
    GATHER,
    MOVE,
    RELEASE
  }

  static RingStatus parse(String json) {
    Map<?, ?> ring = (Map<?, ?>) new Load(LoadSettings.builder().build()).loadFromString(json);
    Map<String, String> roles = new TreeMap<>();
    for (Object each : (List<?>) ring.get("servers")) {
      Map<?, ?> server = (Map<?, ?>) each;
      roles.put((String) server.get("address"), (String) server.get("role"));
    }
    return new RingStatus(
        ((Number) ring.get("epoch")).longValue(),
        (String) ring.get("leader"),
        ring.get("step") instanceof String step
            ? Step.valueOf(step.toUpperCase(Locale.ROOT))
            : null,
        Boolean.TRUE.equals(ring.get("aborted")),
        ring.get("keysMoved") instanceof Number moved ? moved.longValue() : 0,
        Boolean.TRUE.equals(ring.get("leadsHere")),
        Boolean.TRUE.equals(ring.get("coordinatorAnswers")),
        roles);
  }

  boolean isCalm() {
    return step == null && roles.values().stream().allMatch("in"::equals);
  }
}
