package dev.ringway.ring;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Points on a circle of 2^32 positions. A hash belongs to the first point at or after it.
 *
 * <p>A binary search would mispredict half its branches. Instead the top bits of the hash pick an
 * arc, and a scan starts at that arc's first point. Most arcs hold no point, so most scans end at
 * once.
 */
final class Continuum implements Layout {
  private static final int OWNER_BITS = 16;
  private static final int MAX_ARC_BITS = 22;

  /** Position above owner, ascending. The last is the first again, one turn later. */
  private final long[] points;

  private final int[] firstPointOfArc;
  private final int arcShift;

  private Continuum(long[] points) {
    this.points = points;
    int pointBits = Integer.SIZE - Integer.numberOfLeadingZeros(points.length);
    int arcBits = Math.min(pointBits + 3, MAX_ARC_BITS);
    arcShift = Integer.SIZE - arcBits;
    firstPointOfArc = new int[1 << arcBits];
    for (int arc = 1; arc < firstPointOfArc.length; arc++) {
      firstPointOfArc[arc] = scan(firstPointOfArc[arc - 1], arc << arcShift);
    }
  }

  /** Where two servers have a point at one position, the earlier in {@code precedence} gets it. */
  static Continuum of(
      List<Server> servers, List<Server> precedence, Function<Server, IntStream> positions) {
    long[] points =
        IntStream.range(0, precedence.size())
            .boxed()
            .flatMapToLong(rank -> pointsOf(rank, positions.apply(precedence.get(rank))))
            .sorted()
            .toArray();
    int[] indexOfRank = precedence.stream().mapToInt(servers::indexOf).toArray();
    long[] closed = Arrays.copyOf(points, points.length + 1);
    for (int i = 0; i < points.length; i++) {
      int rank = owner(points[i]);
      closed[i] += indexOfRank[rank] - (long) rank;
    }
    closed[points.length] = closed[0] + (1L << (Integer.SIZE + OWNER_BITS));
    return new Continuum(closed);
  }

  /** Returns the hashes of stem-0, stem-1 and so on. */
  static IntStream points(KeyHash hash, String stem, int count) {
    return IntStream.range(0, count).map(i -> hash.of(stem + "-" + i));
  }

  @Override
  public int ownerOf(int hash) {
    return owner(points[scan(firstPointOfArc[hash >>> arcShift], hash)]);
  }

  private int scan(int from, int position) {
    long least = point(position, 0);
    int at = from;
    while (points[at] < least) {
      at++;
    }
    return at;
  }

  private static LongStream pointsOf(int owner, IntStream positions) {
    return positions.mapToLong(position -> point(position, owner));
  }

  private static long point(int position, int owner) {
    return Integer.toUnsignedLong(position) << OWNER_BITS | owner;
  }

  private static int owner(long point) {
    return (int) point & ((1 << OWNER_BITS) - 1);
  }
}
