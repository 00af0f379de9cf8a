package dev.ringway.system.change;

import dev.ringway.system.change.RingStatus.Step;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A live ring of each kind of server changes, as real processes, and keeps its promises. */
@Execution(ExecutionMode.CONCURRENT)
class RingChangeTest {
  @Nested
  class OnNodes extends ChangeScenarios {
    OnNodes() {
      super(ServerKind.NODES, "ketama", List.of(Step.GATHER));
    }
  }

  @Nested
  @EnabledIfSystemProperty(named = "ringway.fullMatrix", matches = "true")
  class OnMemcached extends ChangeScenarios {
    OnMemcached() {
      super(ServerKind.MEMCACHED, "ketama", List.of(Step.RELEASE));
    }
  }

  @Nested
  @EnabledIfSystemProperty(named = "ringway.fullMatrix", matches = "true")
  class OnRedis extends ChangeScenarios {
    OnRedis() {
      super(ServerKind.REDIS_STORE, "modula", List.of(Step.MOVE));
    }
  }
}
