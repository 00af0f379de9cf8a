package dev.ringway.ring;

import org.jspecify.annotations.Nullable;

/**
 * The rule that maps keys to servers. Parties with equal placements and servers agree on every key.
 *
 * @param hashTag two characters such as {@code {}}: if a key has text between them, only that text
 *     is hashed, which keeps related keys on one server
 * @param pointsPerServer virtual nodes for each unit of weight; only {@link Distribution#RING} has
 *     a choice
 */
public record Placement(
    Distribution distribution, KeyHash hash, @Nullable String hashTag, int pointsPerServer) {
  private static final int CLASSIC_POINTS_PER_SERVER = 150;

  /** The placement for new rings. Its map from keys to servers never changes between releases. */
  public static final Placement DEFAULT = of(Distribution.RENDEZVOUS);

  public Placement {
    if (hashTag != null && (hashTag.length() != 2 || hashTag.chars().anyMatch(c -> c > 127))) {
      throw new IllegalArgumentException(
          "a hash tag is two ASCII characters, such as \"{}\" or \"$$\"");
    }
    if (pointsPerServer < 1) {
      throw new IllegalArgumentException(
          "a server has %d points; use 1 or more".formatted(pointsPerServer));
    }
    if (pointsPerServer != CLASSIC_POINTS_PER_SERVER && distribution != Distribution.RING) {
      throw new IllegalArgumentException(
          "the number of points is fixed for %s; leave it out, or use the distribution ring"
              .formatted(distribution));
    }
    boolean spymemcached =
        distribution == Distribution.SPYMEMCACHED
            || distribution == Distribution.SPYMEMCACHED_WEIGHTED;
    if (spymemcached && hash != KeyHash.MD5) {
      throw new IllegalArgumentException(
          "%s is matched only with the hash md5; leave the hash out".formatted(distribution));
    }
  }

  /** Returns the distribution with the hash that it has by default, and no hash tag. */
  public static Placement of(Distribution distribution) {
    return new Placement(distribution, distribution.defaultHash(), null, CLASSIC_POINTS_PER_SERVER);
  }

  public Placement withHash(KeyHash hash) {
    return new Placement(distribution, hash, hashTag, pointsPerServer);
  }

  public Placement withHashTag(@Nullable String hashTag) {
    return new Placement(distribution, hash, hashTag, pointsPerServer);
  }

  public Placement withPointsPerServer(int pointsPerServer) {
    return new Placement(distribution, hash, hashTag, pointsPerServer);
  }
}
