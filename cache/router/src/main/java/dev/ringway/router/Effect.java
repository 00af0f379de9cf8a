package dev.ringway.router;

import dev.ringway.insight.Access;
import dev.ringway.protocol.Decimals.NotANumber;
import dev.ringway.protocol.Memcached;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.MetaFlags;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RespRequest;

/** What a request does to one of its keys if it succeeds, beyond any lookup. Reusable. */
final class Effect {
  private static final int NEW_COUNTER_BYTES = 8;
  private static final long MILLIS = 1000;

  Access access = Access.USE;
  int valueBytes;

  /** 0 for no expiry. */
  long ttlSeconds;

  private boolean mayBeRefused;

  /** Reads the effect on the key in this argument. */
  void read(Request request, int key) {
    access = Access.USE;
    valueBytes = 0;
    ttlSeconds = 0;
    mayBeRefused = false;
    try {
      if (request instanceof MemcachedRequest memcached) {
        readMemcached(memcached);
      } else {
        readResp((RespRequest) request, key);
      }
    } catch (NotANumber refusedByTheServer) {
      access = Access.USE;
    }
  }

  /** Whether the reply says that a write's condition did not hold. */
  boolean isRefusedBy(Reply reply) {
    byte first = reply.bytes()[reply.start()];
    return mayBeRefused
        && (first == 'N'
            || first == 'E'
            || reply.isNil()
            || (first == ':' && reply.bytes()[reply.start() + 1] == '0'));
  }

  private void readMemcached(MemcachedRequest request) {
    MetaFlags meta = request.meta();
    switch (request.command()) {
      case SET, ADD, REPLACE, CAS -> {
        mayBeRefused = true;
        write(request.valueLength());
        expireAsMemcached(request.expiry());
      }
      case MS -> {
        if (meta.mode() != 'A' && meta.mode() != 'P') {
          mayBeRefused = true;
          write(request.valueLength());
          expireAsMemcached(meta.expiry());
        }
      }
      case DELETE -> access = Access.DELETE;
      case MD -> access = meta.has('I') ? Access.USE : Access.DELETE;
      case TOUCH, GAT, GATS -> expireAsMemcached(request.expiry());
      case MG -> {
        if (meta.has('T')) {
          expireAsMemcached(meta.expiry());
        }
      }
      default -> {}
    }
  }

  private void readResp(RespRequest request, int key) {
    switch (request.command()) {
      case SET -> {
        write(request.length(2));
        readOptions(request, 3);
      }
      case MSET, GETSET -> write(request.length(key + 1));
      case SETNX, MSETNX -> {
        mayBeRefused = true;
        write(request.length(key + 1));
      }
      case SETEX, PSETEX -> {
        write(request.length(3));
        expireIn(request.integer(2), request.is(0, "SETEX") ? 1 : MILLIS);
      }
      case GETEX -> readOptions(request, 2);
      case EXPIRE -> expireIn(request.integer(2), 1);
      case PEXPIRE -> expireIn(request.integer(2), MILLIS);
      case EXPIREAT -> expireAt(request.integer(2), 1);
      case PEXPIREAT -> expireAt(request.integer(2), MILLIS);
      case PERSIST -> access = Access.EXPIRE;
      case DEL, UNLINK, GETDEL, RENAME -> access = Access.DELETE;
      case INCR, INCRBY, INCRBYFLOAT, DECR, DECRBY -> update(NEW_COUNTER_BYTES);
      case APPEND, SETRANGE, HSET, HSETNX, HMSET, HINCRBY, LPUSH, RPUSH, SADD, ZADD, ZINCRBY ->
          update(bytesAfter(request, key));
      default -> {}
    }
  }

  private void readOptions(RespRequest request, int first) {
    for (int at = first; at < request.arguments(); at++) {
      boolean hasValue = at + 1 < request.arguments();
      if (request.is(at, "NX") || request.is(at, "XX")) {
        mayBeRefused = true;
      } else if (request.is(at, "KEEPTTL")) {
        access = Access.UPDATE;
      } else if (request.is(at, "PERSIST")) {
        access = Access.EXPIRE;
      } else if (hasValue && (request.is(at, "EX") || request.is(at, "PX"))) {
        expireIn(request.integer(at + 1), request.is(at, "EX") ? 1 : MILLIS);
      } else if (hasValue && (request.is(at, "EXAT") || request.is(at, "PXAT"))) {
        expireAt(request.integer(at + 1), request.is(at, "EXAT") ? 1 : MILLIS);
      }
    }
  }

  private static int bytesAfter(Request request, int key) {
    int bytes = 0;
    for (int at = key + 1; at < request.arguments(); at++) {
      bytes += request.length(at);
    }
    return bytes;
  }

  private void write(int bytes) {
    access = Access.WRITE;
    valueBytes = bytes;
  }

  private void update(int leastBytes) {
    access = Access.UPDATE;
    valueBytes = leastBytes;
  }

  private void expireAsMemcached(long expiry) {
    if (expiry > Memcached.LONGEST_RELATIVE_SECONDS) {
      expireAt(expiry, 1);
    } else if (expiry != 0) {
      expireIn(expiry, 1);
    } else if (access == Access.USE) {
      access = Access.EXPIRE;
    }
  }

  private void expireAt(long unixTime, long unitsPerSecond) {
    expireIn(unixTime / unitsPerSecond - System.currentTimeMillis() / MILLIS, 1);
  }

  private void expireIn(long time, long unitsPerSecond) {
    ttlSeconds = Math.max(1, time / unitsPerSecond);
    if (time <= 0) {
      access = Access.DELETE;
    } else if (access == Access.USE) {
      access = Access.EXPIRE;
    }
  }
}
