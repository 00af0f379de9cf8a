package dev.ringway.l4;

import java.util.List;

/** What is balanced on a service's port. */
public enum Protocols {
  TCP,
  UDP,
  BOTH;

  /** As nft and conntrack spell them. */
  List<String> names() {
    return switch (this) {
      case TCP -> List.of("tcp");
      case UDP -> List.of("udp");
      case BOTH -> List.of("tcp", "udp");
    };
  }
}
