package dev.ringway.ring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Weighted rendezvous hashing over a fixed number of slots.
 *
 * <p>A key falls in one of 2^23 slots, and the servers race for each slot. A server makes a
 * pseudo-random draw from its label and the slot, and arrives after an exponentially distributed
 * time divided by its weight. The first to arrive owns the slot.
 *
 * <ul>
 *   <li>Such a race is won in proportion to weight. With 200 equal servers the standard deviation
 *       of a share is 0.5%, so 1.05 times the fair share is ten deviations away.
 *   <li>An arrival depends on no other server, so a change moves slots only to or from the changed
 *       server, and the order of the list does not matter.
 *   <li>Among equal weights the lowest draw arrives first, so only that draw is turned into a time.
 *   <li>A small ring runs the race at every lookup, which is cheaper than a cache miss. A large one
 *       remembers winners. Threads share that table without locks: all would write the same value.
 * </ul>
 *
 * <p>Every constant and formula here decides where users' keys are, and must never change.
 */
final class Rendezvous implements Layout {
  static final int SLOTS = 1 << 23;

  private static final int MOST_SERVERS_WITHOUT_A_TABLE = 16;
  private static final int RANK_BITS = 16;

  /** Servers of one weight. Each has a seed, and a rank in label order that breaks ties. */
  private static final class Team {
    final double slowness;
    final int[] ranks;
    final long[] seeds;

    Team(List<Server> ranked, int weight) {
      slowness = 1.0 / weight;
      ranks =
          IntStream.range(0, ranked.size()).filter(i -> ranked.get(i).weight() == weight).toArray();
      seeds = IntStream.of(ranks).mapToLong(rank -> seedOf(ranked.get(rank))).toArray();
    }

    /** Returns the lowest entry of the team: a draw above a rank. */
    long bestEntry(long slotSeed) {
      long best = Long.MAX_VALUE;
      for (int i = 0; i < seeds.length; i++) {
        long draw = scramble(slotSeed ^ seeds[i]) >>> (Long.SIZE - Exponential.DRAW_BITS);
        long entry = draw << RANK_BITS | ranks[i];
        best = pickIfNegative(entry - best, entry, best);
      }
      return best;
    }
  }

  private final Team[] teams;
  private final int[] indexOfRank;

  /** For each slot, its owner plus one, or 0 until someone asks. */
  private final char @Nullable [] winners;

  Rendezvous(List<Server> servers) {
    List<Server> ranked = Layout.inLabelOrder(servers);
    teams =
        ranked.stream()
            .map(Server::weight)
            .distinct()
            .map(weight -> new Team(ranked, weight))
            .toArray(Team[]::new);
    indexOfRank = ranked.stream().mapToInt(servers::indexOf).toArray();
    winners = servers.size() > MOST_SERVERS_WITHOUT_A_TABLE ? new char[SLOTS] : null;
  }

  @Override
  public int ownerOf(int hash) {
    int slot = hash & (SLOTS - 1);
    if (winners == null) {
      return race(slot);
    }
    int winner = winners[slot] - 1;
    if (winner < 0) {
      winner = race(slot);
      winners[slot] = (char) (winner + 1);
    }
    return winner;
  }

  private int race(int slot) {
    long slotSeed = scramble(slot);
    long entry = teams.length == 1 ? teams[0].bestEntry(slotSeed) : firstToArrive(slotSeed);
    return indexOfRank[(int) entry & ((1 << RANK_BITS) - 1)];
  }

  private long firstToArrive(long slotSeed) {
    long first = Long.MAX_VALUE;
    long firstArrival = Long.MAX_VALUE;
    for (Team team : teams) {
      long entry = team.bestEntry(slotSeed);
      double time = (double) Exponential.time(entry >>> RANK_BITS) * team.slowness;
      long arrival = Double.doubleToRawLongBits(time); // Ordered as the times are.
      long lead = arrival != firstArrival ? arrival - firstArrival : entry - first;
      first = pickIfNegative(lead, entry, first);
      firstArrival = pickIfNegative(lead, arrival, firstArrival);
    }
    return first;
  }

  /** Chooses without a branch, since no CPU can predict who leads a race. */
  private static long pickIfNegative(long sign, long then, long otherwise) {
    return otherwise + ((then - otherwise) & (sign >> 63));
  }

  private static long seedOf(Server server) {
    return Hashing.xxh3_64().hashBytesToLong(server.label().getBytes(UTF_8));
  }

  /** Spreads every input bit over the high bits, with the multipliers of SplitMix64. */
  private static long scramble(long value) {
    long product = value * 0xbf58476d1ce4e5b9L;
    return (product ^ (product >>> 32)) * 0x94d049bb133111ebL;
  }
}
