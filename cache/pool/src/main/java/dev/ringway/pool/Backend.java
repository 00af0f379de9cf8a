package dev.ringway.pool;

import dev.ringway.protocol.Protocol;

/** The kind of server behind a pool. */
public enum Backend {
  RINGWAY,
  MEMCACHED,
  REDIS,
  VALKEY;

  public boolean isRedis() {
    return this == REDIS || this == VALKEY;
  }

  public boolean speaks(Protocol protocol) {
    return this == RINGWAY || isRedis() == (protocol == Protocol.RESP);
  }

  /** The protocol in which markers are kept and keys are moved. */
  public Protocol ownProtocol() {
    return this == MEMCACHED ? Protocol.MEMCACHED : Protocol.RESP;
  }

  public PoolSettings.Data defaultData() {
    return isRedis() ? PoolSettings.Data.STORE : PoolSettings.Data.CACHE;
  }
}
