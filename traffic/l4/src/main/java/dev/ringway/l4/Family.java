package dev.ringway.l4;

import dev.ringway.check.Target;
import java.net.Inet4Address;

/** An IP version, and the words that differ with it. */
enum Family {
  IPV4("ip", "ipv4_addr", "net.ipv4.ip_forward"),
  IPV6("ip6", "ipv6_addr", "net.ipv6.conf.all.forwarding");

  /** In nft, both the header and the family of tables. */
  final String keyword;

  final String addressType;
  final String forwardingSetting;

  Family(String keyword, String addressType, String forwardingSetting) {
    this.keyword = keyword;
    this.addressType = addressType;
    this.forwardingSetting = forwardingSetting;
  }

  static Family of(Target target) {
    return target.address() instanceof Inet4Address ? IPV4 : IPV6;
  }
}
