package dev.ringway.transport;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** A range of IP addresses. */
public final class Network {
  private final IpSubnetFilterRule rule;
  private final InetAddress address;
  private final int bits;

  private Network(InetAddress address, int bits) {
    rule = new IpSubnetFilterRule(address, bits, IpFilterRuleType.ACCEPT);
    this.address = address;
    this.bits = bits;
  }

  /**
   * Reads an address, perhaps with a prefix length.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  public static Network parse(String text) {
    String[] parts = text.split("/", 2);
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
    int most = address == null ? 0 : address.getAddress().length * Byte.SIZE;
    int bits =
        parts.length == 1 ? most : parts[1].matches("\\d{1,3}") ? Integer.parseInt(parts[1]) : -1;
    if (address == null || bits < 0 || bits > most) {
      throw new IllegalArgumentException(
          "'%s' is not a network; write it like 10.0.0.0/8, or give one address".formatted(text));
    }
    return new Network(address, bits);
  }

  /** Only its first {@link #bits} count. */
  public InetAddress address() {
    return address;
  }

  public int bits() {
    return bits;
  }

  public boolean has(InetSocketAddress client) {
    return address.getClass().isInstance(client.getAddress()) && rule.matches(client);
  }

  @Override
  public String toString() {
    return NetUtil.toAddressString(address) + "/" + bits;
  }
}
