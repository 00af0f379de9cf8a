package dev.ringway.dns;

import java.net.InetAddress;

/** An IP address that is overwritten for each query. IPv4 takes the first 32 of the 128 bits. */
final class Ip {
  private static final int V4_NETWORK_BITS = 24;
  private static final int V6_NETWORK_BITS = 56;
  private static final long MAPPED_V4 = 0xffff;

  private boolean isV6;
  private long high;
  private long low;

  static Ip of(InetAddress address) {
    byte[] bytes = address.getAddress();
    Ip ip = new Ip();
    ip.set(bytes.length > Integer.BYTES, bytes, 0, bytes.length);
    return ip;
  }

  /** Bytes that are left out count as zeros. */
  void set(boolean v6, byte[] bytes, int from, int count) {
    isV6 = v6;
    high = 0;
    low = 0;
    for (int i = 0; i < count; i++) {
      long placed = (bytes[from + i] & 0xffL) << (56 - 8 * (i % Long.BYTES));
      if (i < Long.BYTES) {
        high |= placed;
      } else {
        low |= placed;
      }
    }
  }

  void setV4(int address) {
    isV6 = false;
    high = (long) address << Integer.SIZE;
    low = 0;
  }

  /** Takes an IPv4 client of an IPv6 socket for what it is. */
  void setV6(long first, long last) {
    if (first == 0 && last >>> Integer.SIZE == MAPPED_V4) {
      setV4((int) last);
    } else {
      isV6 = true;
      high = first;
      low = last;
    }
  }

  boolean isV6() {
    return isV6;
  }

  /** Counts from the most significant, 0. */
  boolean bit(int index) {
    return (index < Long.SIZE ? high << index : low << (index - Long.SIZE)) < 0;
  }

  /** The length of the prefix that is taken for one client's network. */
  int networkBits() {
    return isV6 ? V6_NETWORK_BITS : V4_NETWORK_BITS;
  }

  /** A number that no other network has, in either family. */
  long network() {
    return (high >>> (Long.SIZE - networkBits()) << 1) | (isV6 ? 1 : 0);
  }
}
