package dev.ringway.system.change;

import dev.ringway.system.change.RingStatus.Step;
import org.junit.jupiter.api.Nested;

/** A live ring of each kind of server changes, as real processes, and keeps its promises. */
class RingChangeTest {
  @Nested
  class OnNodes extends ChangeScenarios {
    OnNodes() {
      super(ServerKind.NODES, "ketama", Step.GATHER);
    }
  }

  @Nested
  class OnMemcached extends ChangeScenarios {
    OnMemcached() {
      super(ServerKind.MEMCACHED, "ketama", Step.RELEASE);
    }
  }

  @Nested
  class OnRedis extends ChangeScenarios {
    OnRedis() {
      super(ServerKind.REDIS_STORE, "modula", Step.PREPARE);
    }
  }
}
