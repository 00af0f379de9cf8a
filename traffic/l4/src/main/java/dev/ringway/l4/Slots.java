package dev.ringway.l4;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.ringway.balance.BackendGroup;
import dev.ringway.balance.HealthRules;
import dev.ringway.balance.Member;
import dev.ringway.balance.Strategy;
import dev.ringway.check.Target;
import java.math.BigInteger;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The choices of a {@link BackendGroup}, made in advance, for the kernel to look up by a number.
 * They depend on the members' names and weights alone.
 */
final class Slots {
  /** These two decide where a client goes. Balancers of different versions must agree on them. */
  private static final int BUCKETS = 4096;

  private static final String SEED = "0x52696e67";

  private static final int MOST_TURNS = 4096;

  private Slots() {}

  /** Returns the nft expression for the bucket of some fields of a packet. */
  static String bucketOf(String fields) {
    return "jhash %s mod %d seed %s".formatted(fields, BUCKETS, SEED);
  }

  /** For a hash. A change moves buckets only to or from the backend that changed. */
  static List<Target> buckets(List<Member<Target>> members) {
    return choices(Strategy.HASH, members, BUCKETS);
  }

  /** For a counter or a random number: one round, with each backend's turns spread evenly. */
  static List<Target> turns(List<Member<Target>> members) {
    int divisor =
        members.stream()
            .map(member -> BigInteger.valueOf(member.weight()))
            .reduce(BigInteger.ZERO, BigInteger::gcd)
            .intValue();
    double unit = Math.max(divisor, (double) totalWeight(members) / MOST_TURNS);
    List<Member<Target>> scaled =
        reweighted(members, weight -> (int) Math.max(1, Math.round(weight / unit)));
    return choices(Strategy.WEIGHTED, scaled, totalWeight(scaled));
  }

  static List<Member<Target>> reweighted(List<Member<Target>> members, IntUnaryOperator change) {
    return members.stream()
        .map(one -> new Member<>(one.name(), change.applyAsInt(one.weight()), one.target()))
        .toList();
  }

  private static int totalWeight(List<Member<Target>> members) {
    return members.stream().mapToInt(Member::weight).sum();
  }

  private static List<Target> choices(Strategy strategy, List<Member<Target>> members, int count) {
    if (members.isEmpty()) {
      return List.of();
    }
    BackendGroup<Target> group = new BackendGroup<>(strategy, HealthRules.DEFAULT, members);
    return IntStream.range(0, count)
        .mapToObj(slot -> Integer.toString(slot).getBytes(US_ASCII))
        .map(key -> requireNonNull(group.choose(key, List.of())).target())
        .toList();
  }
}
