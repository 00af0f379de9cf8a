package dev.ringway.system.change;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.history.Door;
import dev.ringway.testkit.history.Door.Protocol;
import java.util.List;

/** What a pool's servers are, and the protocols that its clients speak. */
public enum ServerKind {
  NODES("ringway", "cache", Protocol.RESP, Protocol.MEMCACHED),
  MEMCACHED("memcached", "cache", Protocol.MEMCACHED),
  REDIS_STORE("redis", "store", Protocol.RESP),
  REDIS_CACHE("redis", "cache", Protocol.RESP);

  private static final int OTHER_DATABASE = 3;

  private final String backend;
  private final String data;
  private final Protocol first;
  private final Protocol second;

  ServerKind(String backend, String data, Protocol only) {
    this(backend, data, only, only);
  }

  ServerKind(String backend, String data, Protocol first, Protocol second) {
    this.backend = backend;
    this.data = data;
    this.first = first;
    this.second = second;
  }

  public List<Protocol> protocols() {
    return first == second ? List.of(first) : List.of(first, second);
  }

  public boolean isCache() {
    return data.equals("cache");
  }

  /** Returns the pool's settings that follow from the kind. */
  public List<String> settings() {
    return List.of("backend: " + backend, "data: " + data);
  }

  /** Returns the database for a lane's trial of this number, which starts at 1. */
  int databaseFor(long trial) {
    return switch (this) {
      case MEMCACHED -> 0;
      case NODES -> trial % 2 == 0 ? OTHER_DATABASE : 0;
      case REDIS_STORE, REDIS_CACHE -> trial % 2 == 1 ? OTHER_DATABASE : 0;
    };
  }

  /** Returns the way into one server, past every router. */
  Door doorOf(RealServer server, int database) {
    return new Door(first, server.port(), database);
  }

  RealServer start() {
    return switch (this) {
      case NODES -> Jvms.node();
      case MEMCACHED -> RealServer.memcached("-t", "2");
      case REDIS_STORE, REDIS_CACHE -> RealServer.redis();
    };
  }
}
