package dev.ringway.dns;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.ringway.balance.Backend;
import dev.ringway.balance.BackendGroup;
import dev.ringway.balance.HealthRules;
import dev.ringway.balance.Member;
import dev.ringway.balance.Strategy;
import dev.ringway.check.Target;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The addresses of one family that a group hands out while its health stays as it is. A {@link
 * BackendGroup} makes its choices in advance, and a query only picks one from the table.
 */
final class Choices {
  private static final int MOST_TURNS = 16_384;
  private static final int HASH_SLOTS = 4096;

  /** Resolvers reorder an answer, so a weight or a hash can only hold in an answer of one. */
  private enum Pick {
    ALL_ROTATED,
    ONE_IN_TURN,
    ONE_AT_RANDOM,
    ONE_BY_NETWORK
  }

  private final Pick pick;
  private final byte[][] table;

  private Choices(Pick pick, byte[][] table) {
    this.pick = pick;
    this.table = table;
  }

  /** All of them in each answer. Backends that differ only in their port count once. */
  static Choices rotating(List<Member<Target>> members) {
    return new Choices(
        Pick.ALL_ROTATED,
        members.stream()
            .map(member -> member.target().address())
            .distinct()
            .map(InetAddress::getAddress)
            .toArray(byte[][]::new));
  }

  /** Chooses among the usable members, of which there is at least one. */
  static Choices of(Strategy strategy, List<Member<Target>> all, List<Member<Target>> usable) {
    boolean weighAlike = all.stream().map(Member::weight).distinct().count() == 1;
    if (strategy == Strategy.HASH) {
      return new Choices(Pick.ONE_BY_NETWORK, choose(Strategy.HASH, all, usable, HASH_SLOTS));
    } else if (strategy == Strategy.ROUND_ROBIN || (strategy != Strategy.RANDOM && weighAlike)) {
      return rotating(usable);
    }
    int turns = Math.min(MOST_TURNS, usable.stream().mapToInt(Member::weight).sum());
    return new Choices(
        strategy == Strategy.RANDOM ? Pick.ONE_AT_RANDOM : Pick.ONE_IN_TURN,
        choose(Strategy.WEIGHTED, usable, usable, turns));
  }

  private static byte[][] choose(
      Strategy strategy, List<Member<Target>> all, List<Member<Target>> usable, int count) {
    BackendGroup<Target> group = new BackendGroup<>(strategy, HealthRules.DEFAULT, all);
    Set<Member<Target>> wanted = Set.copyOf(usable);
    Set<Backend<Target>> others = new HashSet<>(group.backends());
    others.removeIf(backend -> wanted.contains(backend.member()));
    Map<Target, byte[]> encoded = new HashMap<>();
    byte[][] table = new byte[count][];
    for (int slot = 0; slot < count; slot++) {
      byte[] key = ByteBuffer.allocate(Integer.BYTES).putInt(slot).array();
      Target chosen = Objects.requireNonNull(group.choose(key, others)).target();
      table[slot] = encoded.computeIfAbsent(chosen, target -> target.address().getAddress());
    }
    return table;
  }

  /** How many bits of the client's address the choice depends on. */
  int scopeFor(Ip client) {
    return pick == Pick.ONE_BY_NETWORK ? client.networkBits() : 0;
  }

  /** An answer that does not fit takes no turn, since it will be asked for again. */
  void answer(Ip client, AtomicInteger turns, int ttl, Reply reply) {
    int count = pick == Pick.ALL_ROTATED ? table.length : 1;
    if (!reply.reserveAddresses(count, table[0].length)) {
      return;
    }
    int number =
        switch (pick) {
          case ALL_ROTATED, ONE_IN_TURN -> turns.getAndIncrement();
          case ONE_AT_RANDOM -> ThreadLocalRandom.current().nextInt();
          case ONE_BY_NETWORK ->
              (int) Hashing.komihash5_0().hashLongLongToLong(client.network(), 0);
        };
    int at = Math.floorMod(number, table.length);
    for (int i = 0; i < count; i++) {
      reply.addAddress(table[at], ttl);
      at = at + 1 == table.length ? 0 : at + 1;
    }
  }
}
