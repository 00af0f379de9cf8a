package dev.ringway.benchmarks.dns;

import java.util.List;
import java.util.Random;

/** What a row asks. Every question is for the A records of a name. */
public enum Questions {
  /** Names that exist, without EDNS. */
  PLAIN,
  /** The same in random letter case, with EDNS and a client subnet, as a public resolver asks. */
  MIXED_CASE_ECS,
  /** Random names that do not exist, with EDNS. */
  NXDOMAIN;

  private static final int COUNT = 100_000;

  /** Option 8: IPv4, 24 bits, scope 0, 198.51.100. */
  private static final String CLIENT_SUBNET = "8:00011800c63364";

  /** One on each line, as dnsperf reads them. */
  String lines() {
    Random random = new Random(1);
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < COUNT; i++) {
      lines.append(name(random)).append(" A\n");
    }
    return lines.toString();
  }

  private String name(Random random) {
    if (this == NXDOMAIN) {
      return Long.toString(random.nextLong() >>> 1, Character.MAX_RADIX) + "." + NameServers.ZONE;
    }
    char[] name = NameServers.name(random.nextInt(NameServers.NAMES)).toCharArray();
    for (int i = 0; this == MIXED_CASE_ECS && i < name.length; i++) {
      name[i] = random.nextBoolean() ? Character.toUpperCase(name[i]) : name[i];
    }
    return new String(name);
  }

  List<String> flags() {
    return switch (this) {
      case PLAIN -> List.of();
      case MIXED_CASE_ECS -> List.of("-e", "-E", CLIENT_SUBNET);
      case NXDOMAIN -> List.of("-e");
    };
  }

  String expectedCode() {
    return this == NXDOMAIN ? "NXDOMAIN" : "NOERROR";
  }

  /** By how much a right reply is longer than its query, at least: the addresses, or an SOA. */
  int leastRecordBytes() {
    return this == NXDOMAIN ? 50 : 16 * NameServers.ADDRESSES.size();
  }
}
