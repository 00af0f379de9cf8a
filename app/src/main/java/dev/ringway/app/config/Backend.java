package dev.ringway.app.config;

import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;

/** The kind of server behind a pool. */
enum Backend {
  RINGWAY,
  MEMCACHED,
  REDIS,
  VALKEY;

  boolean isRedis() {
    return this == REDIS || this == VALKEY;
  }

  boolean speaks(Protocol protocol) {
    return this == RINGWAY || isRedis() == (protocol == Protocol.RESP);
  }

  PoolSettings.Data defaultData() {
    return isRedis() ? PoolSettings.Data.STORE : PoolSettings.Data.CACHE;
  }
}
