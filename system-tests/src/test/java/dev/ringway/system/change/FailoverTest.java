package dev.ringway.system.change;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A cache of each kind of server outlives a failed one, as real processes. */
// Last, because it runs on the default timeout: by then the other rings have started.
@Order(Integer.MAX_VALUE)
class FailoverTest {
  @Nested
  @EnabledIfSystemProperty(named = "ringway.fullMatrix", matches = "true")
  class OnNodes extends FailoverScenarios {
    OnNodes() {
      super(ServerKind.NODES, Fault.KILL);
    }
  }

  @Nested
  class OnMemcached extends FailoverScenarios {
    OnMemcached() {
      super(ServerKind.MEMCACHED, Fault.PAUSE);
    }
  }

  @Nested
  @EnabledIfSystemProperty(named = "ringway.fullMatrix", matches = "true")
  class OnRedis extends FailoverScenarios {
    OnRedis() {
      super(ServerKind.REDIS_CACHE, Fault.PAUSE);
    }
  }
}
