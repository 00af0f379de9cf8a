package dev.ringway.testkit.history;

import dev.ringway.testkit.Wire;
import java.util.List;

/** Puts requests to a server in one protocol. A broken connection throws, as in {@link Wire}. */
interface Dialect {
  static Dialect of(Door door) {
    return switch (door.protocol()) {
      case MEMCACHED -> new MemcachedDialect();
      case RESP, RESP3 -> new RespDialect(door);
    };
  }

  /** Makes a new connection ready for requests. A refusal throws too. */
  default void greet(Wire wire) {}

  /** Whether it has flags and {@code cas}. A {@code cas} must follow a read of its key alone. */
  boolean hasFlagsAndCas();

  Outcome ask(Wire wire, String key, Request request);

  /** Reads distinct keys in one request, and returns an outcome for each. */
  List<Outcome> getAll(Wire wire, List<String> keys);
}
