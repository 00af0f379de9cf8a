package dev.ringway.client;

import dev.ringway.pool.Backend;

/** What the servers of a ring are. */
public enum ServerKind {
  /** Ringway nodes. */
  NODES(Backend.RINGWAY),
  /** memcached 1.6.13 or newer. */
  MEMCACHED(Backend.MEMCACHED),
  /** Redis 7 or newer, or Valkey. */
  REDIS(Backend.REDIS);

  final Backend backend;

  ServerKind(Backend backend) {
    this.backend = backend;
  }

  static ServerKind of(Backend backend) {
    return switch (backend) {
      case RINGWAY -> NODES;
      case MEMCACHED -> MEMCACHED;
      case REDIS, VALKEY -> REDIS;
    };
  }
}
