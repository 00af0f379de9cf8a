package dev.ringway.dns;

import org.xbill.DNS.DClass;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Type;

/**
 * Answers the queries of one thread. Each method that does so returns the length of the {@link
 * #reply}, or 0 if there is to be none.
 */
final class Responder {
  private final Service service;
  private final Query query = new Query();
  private final Reply reply = new Reply(query, Wire.MAX_MESSAGE_BYTES);

  Responder(Service service) {
    this.service = service;
  }

  byte[] reply() {
    return reply.bytes;
  }

  int answerUdp(byte[] message, int length, Ip peer, int peerPort, long nowNanos) {
    if (!Query.isQuery(message, 0, length) || answersAnything(peerPort)) {
      service.count(Outcome.IGNORED);
      return 0;
    }
    RateLimiter limiter = service.limiter;
    boolean isAllowed = limiter.allows(peer, nowNanos);
    if (!isAllowed && !limiter.slips()) {
      service.count(Outcome.DROPPED);
      return 0;
    }
    int error = query.read(message, 0, length);
    reply.begin(query.udpBytes);
    if (isAllowed) {
      return complete(error, peer);
    }
    // No larger than the query, and so of no use to an attacker.
    service.count(Outcome.SLIPPED);
    reply.setTruncated();
    return reply.finish(error);
  }

  /** Echo, daytime, chargen and time, with which a forged query could start an endless exchange. */
  private static boolean answersAnything(int port) {
    return port == 7 || port == 13 || port == 19 || port == 37;
  }

  int answerTcp(byte[] message, int from, int to, Ip peer) {
    if (!Query.isQuery(message, from, to)) {
      service.count(Outcome.IGNORED);
      return 0;
    }
    int error = query.read(message, from, to);
    reply.begin(Wire.MAX_MESSAGE_BYTES);
    return complete(error, peer);
  }

  private int complete(int error, Ip peer) {
    int code = error == Rcode.NOERROR ? answer(peer) : error;
    service.count(reply.isTruncated() ? Outcome.TRUNCATED : Outcome.of(code));
    return reply.finish(code);
  }

  private int answer(Ip peer) {
    return switch (query.type) {
      case Type.AXFR, Type.IXFR -> Rcode.REFUSED;
      case Type.OPT, Type.TSIG -> Rcode.FORMERR;
      case Type.TKEY, Type.MAILA, Type.MAILB -> Rcode.NOTIMP;
      default -> lookUp(query.subnetBits > 0 ? query.subnet : peer);
    };
  }

  private int lookUp(Ip client) {
    Node node = service.catalog.closestTo(query.name, query.nameBytes);
    if (node == null || (query.recordClass != DClass.IN && query.recordClass != DClass.ANY)) {
      return Rcode.REFUSED;
    }
    // No server can speak for all classes (RFC 1034, section 3.7.1).
    if (query.recordClass == DClass.IN) {
      reply.setAuthoritative();
    }
    boolean exists = node.name.length == query.nameBytes;
    if (!exists || !node.answer(query.type, client, reply)) {
      node.zone.answerNegatively(reply);
    }
    return exists ? Rcode.NOERROR : Rcode.NXDOMAIN;
  }
}
