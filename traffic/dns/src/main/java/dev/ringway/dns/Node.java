package dev.ringway.dns;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.Type;

/** A name that exists, and its records. It has none if it only lies above others (RFC 8020). */
final class Node {
  /** As on the wire, in lower case. */
  final byte[] name;

  final ZoneRecords zone;
  final List<FixedAnswer> fixed = new ArrayList<>();
  @Nullable BalancedHost host;

  Node(String name, ZoneRecords zone) {
    this.name = Names.absolute(name).toWireCanonical();
    this.zone = zone;
  }

  /** Returns whether it has records of the type. For ANY, one type will do (RFC 8482). */
  boolean answer(int type, Ip client, Reply reply) {
    if (host != null) {
      boolean wantsV4 = type == Type.A || type == Type.ANY;
      boolean wantsV6 = type == Type.AAAA || type == Type.ANY;
      if ((wantsV4 && host.answer(/* v6= */ false, client, reply))
          || (wantsV6 && host.answer(/* v6= */ true, client, reply))) {
        return true;
      }
    }
    for (int i = 0; i < fixed.size(); i++) {
      if (type == fixed.get(i).type || type == Type.ANY) {
        reply.add(fixed.get(i));
        return true;
      }
    }
    return false;
  }
}
