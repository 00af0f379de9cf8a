package dev.ringway.insight;

import java.util.List;

/**
 * A pool's most requested and largest keys. A key is given as text to show: bytes outside printable
 * ASCII are {@code \xNN}, secrets are {@code ***}, and a long one is cut.
 *
 * @param windowSeconds the time that the hot keys are of
 * @param hot hottest first
 * @param large largest first, of the last five to ten minutes
 */
public record KeyReport(double windowSeconds, List<Hot> hot, List<Large> large) {
  static final int MOST_KEYS = 20;

  /** {@code share} is of all keys requested. */
  public record Hot(String key, double perSecond, double share, String server) {}

  /** {@code bytes} are the value's. */
  public record Large(String key, int bytes, String server) {}
}
