package dev.ringway.dns;

import dev.ringway.transport.Network;
import java.util.List;

/**
 * How many UDP replies one network (an IPv4 /24 or an IPv6 /56) may get, so that queries with a
 * forged source cannot turn this server on a victim.
 *
 * @param perSecond and as many at once; 0 for no limit
 * @param slip past the limit, one query in so many is told to use TCP, and the rest get nothing; 0
 *     for none
 */
public record RateLimit(int perSecond, int slip, List<Network> exempt) {
  public static final int MAX_PER_SECOND = 100_000_000;

  /** No other machine can forge a loopback source. */
  public static final RateLimit DEFAULT =
      new RateLimit(1000, 2, List.of(Network.parse("127.0.0.0/8"), Network.parse("::1")));

  public RateLimit {
    exempt = List.copyOf(exempt);
    SubnetMap.checkDistinct(exempt);
    if (perSecond < 0 || perSecond > MAX_PER_SECOND || slip < 0) {
      throw new IllegalArgumentException(
          "the rate is %d and the slip %d; use 0 to %d".formatted(perSecond, slip, MAX_PER_SECOND));
    }
  }

  /** A limit for every client, loopback too. */
  public static RateLimit of(int perSecond) {
    return new RateLimit(perSecond, DEFAULT.slip, List.of());
  }
}
