package dev.ringway.dns;

import dev.ringway.transport.Network;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A name that is answered with the addresses of a backend group.
 *
 * @param subnets other groups, for the clients in these networks. The narrowest network wins
 */
public record Host(String name, Duration ttl, String group, Map<Network, String> subnets) {
  public static final Duration DEFAULT_TTL = Duration.ofSeconds(30);

  private static final Duration LONGEST_TTL = Duration.ofDays(7);

  public Host {
    name = Names.parse(name);
    subnets = Collections.unmodifiableMap(new LinkedHashMap<>(subnets));
    checkTtl(ttl);
    SubnetMap.checkDistinct(subnets.keySet());
  }

  /** Returns the time if it will do as a TTL, and else throws with the cause and the fix. */
  public static Duration checkTtl(Duration ttl) {
    if (ttl.isNegative() || ttl.toNanosPart() != 0 || ttl.compareTo(LONGEST_TTL) > 0) {
      throw new IllegalArgumentException("the TTL is out of range; use whole seconds, 0 to 168h");
    }
    return ttl;
  }

  /** Its own first. */
  List<String> groups() {
    return Stream.concat(Stream.of(group), subnets.values().stream()).distinct().toList();
  }
}
