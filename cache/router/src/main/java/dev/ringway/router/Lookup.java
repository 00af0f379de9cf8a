package dev.ringway.router;

import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.RespRequest;

/** How the reply to a request shows which keys were found. */
enum Lookup {
  /** The request asks for no whole value, so it neither hits nor misses. */
  NONE,
  /** memcached's text protocol, which leaves the misses out. */
  VALUES,
  META,
  /** A meta get that answers a miss with an empty item. */
  META_CREATING,
  STRING,
  STRINGS,
  /** All members of a hash or a set, which Redis deletes when it is empty. */
  MEMBERS;

  static Lookup of(MemcachedRequest request) {
    return switch (request.command()) {
      case GET, GETS, GAT, GATS -> VALUES;
      case MG -> !request.meta().has('v') ? NONE : request.meta().has('N') ? META_CREATING : META;
      default -> NONE;
    };
  }

  static Lookup of(RespRequest request) {
    return switch (request.command()) {
      case GET, GETEX, GETDEL -> STRING;
      case MGET -> STRINGS;
      case HGETALL, HVALS, SMEMBERS -> MEMBERS;
      default -> NONE;
    };
  }

  /** For a reply that is no error. */
  int hitsIn(Reply reply) {
    return switch (this) {
      case NONE -> 0;
      case VALUES -> reply.elements();
      case META -> byteOf(reply, 0) == 'V' ? 1 : 0;
      case META_CREATING -> byteOf(reply, 0) == 'V' && byteOf(reply, 3) != '0' ? 1 : 0;
      case STRING -> reply.isNil() ? 0 : 1;
      case STRINGS -> stringsIn(reply);
      case MEMBERS -> Math.min(1, reply.elements());
    };
  }

  private static int stringsIn(Reply reply) {
    int found = 0;
    for (int element = 0; element < reply.elements(); element++) {
      found += reply.isNil(element) ? 0 : 1;
    }
    return found;
  }

  private static byte byteOf(Reply reply, int index) {
    return reply.bytes()[reply.start() + index];
  }
}
