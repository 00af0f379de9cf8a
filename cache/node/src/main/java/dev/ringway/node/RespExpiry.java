package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Store;

/** The RESP commands that read and change when a key expires. */
final class RespExpiry {
  private static final int IF_NONE = 1;
  private static final int IF_ANY = 2;
  private static final int IF_LATER = 4;
  private static final int IF_SOONER = 8;

  private final Keyspace keys;
  private final Output out;

  RespExpiry(Keyspace keys, Output out) {
    this.keys = keys;
    this.out = out;
  }

  void get(ExpiryUnit unit) {
    if (!keys.findAny(0)) {
      Resp.integer(out, -2);
    } else {
      long expiresAt = keys.expiresAt();
      Resp.integer(out, expiresAt == Store.NEVER ? -1 : unit.express(expiresAt, keys.now()));
    }
  }

  void set(RespRequest request, ExpiryUnit unit) {
    int conditions = readConditions(request);
    // Time 0 is long past here, and must not be taken for "never".
    long wanted = Math.max(1, unit.read(request, 2, keys.now()));
    boolean applies =
        keys.findAny(0) && (conditions & ~conditionsMet(keys.expiresAt(), wanted)) == 0;
    if (applies) {
      keys.expire(wanted);
    }
    Resp.integer(out, applies ? 1 : 0);
  }

  void persist() {
    boolean applies = keys.findAny(0) && keys.expiresAt() != Store.NEVER;
    if (applies) {
      keys.expire(Store.NEVER);
    }
    Resp.integer(out, applies ? 1 : 0);
  }

  private static int conditionsMet(long current, long wanted) {
    if (current == Store.NEVER) {
      return IF_NONE | IF_SOONER;
    }
    return IF_ANY | (wanted > current ? IF_LATER : 0) | (wanted < current ? IF_SOONER : 0);
  }

  private static int readConditions(RespRequest request) {
    int conditions = 0;
    for (int argument = 3; argument < request.arguments(); argument++) {
      conditions |= readCondition(request, argument);
    }
    if ((conditions & IF_NONE) != 0 && conditions != IF_NONE) {
      throw new RespError("-ERR NX and XX, GT or LT options at the same time are not compatible");
    }
    if ((conditions & IF_LATER) != 0 && (conditions & IF_SOONER) != 0) {
      throw new RespError("-ERR GT and LT options at the same time are not compatible");
    }
    return conditions;
  }

  private static int readCondition(RespRequest request, int argument) {
    if (request.is(argument, "NX")) {
      return IF_NONE;
    } else if (request.is(argument, "XX")) {
      return IF_ANY;
    } else if (request.is(argument, "GT")) {
      return IF_LATER;
    } else if (request.is(argument, "LT")) {
      return IF_SOONER;
    }
    throw new RespError("-ERR Unsupported option " + request.quote(argument));
  }
}
