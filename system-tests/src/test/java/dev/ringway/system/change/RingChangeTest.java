package dev.ringway.system.change;

import org.junit.jupiter.api.Nested;

/** A live ring of each kind of server changes, as real processes, and keeps its promises. */
class RingChangeTest {
  @Nested
  class OnNodes extends ChangeScenarios {
    OnNodes() {
      super(ServerKind.NODES, "ketama");
    }
  }

  @Nested
  class OnMemcached extends ChangeScenarios {
    OnMemcached() {
      super(ServerKind.MEMCACHED, "ketama");
    }
  }

  @Nested
  class OnRedis extends ChangeScenarios {
    OnRedis() {
      super(ServerKind.REDIS_STORE, "modula");
    }
  }
}
