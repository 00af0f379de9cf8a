package dev.ringway.replicated;

import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Members' addresses as text. */
final class Addresses {
  private static final Pattern HOST_AND_PORT = Pattern.compile("\\[?([^\\s,/]+?)]?:([0-9]{1,5})");

  private Addresses() {}

  /** Looks the host up. The result is unresolved if it is unknown. */
  static InetSocketAddress parse(String text) {
    Matcher parts = HOST_AND_PORT.matcher(text.strip());
    int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
    if (port < 1 || port > 65_535) {
      throw new IllegalArgumentException(
          "'%s' is not one member's address; write host:port".formatted(text));
    }
    InetSocketAddress address = new InetSocketAddress(parts.group(1), port);
    if (!address.isUnresolved() && address.getAddress().isAnyLocalAddress()) {
      throw new IllegalArgumentException(
          "'%s' is a wildcard; give the address at which the other members reach this one"
              .formatted(text));
    }
    return address;
  }

  static String text(InetSocketAddress address) {
    String host = address.getAddress().getHostAddress();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
  }
}
