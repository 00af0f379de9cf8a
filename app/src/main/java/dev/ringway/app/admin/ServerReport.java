package dev.ringway.app.admin;

import dev.ringway.handover.survey.Vitals;
import org.jspecify.annotations.Nullable;

/**
 * A server in the answer to {@code GET /servers} or {@code /nodes}.
 *
 * @param problem why there are no figures
 */
public record ServerReport(
    String address, @Nullable String name, @Nullable String problem, @Nullable Figures figures) {

  /**
   * What a server says of itself, for all its clients together.
   *
   * @param policy its {@code maxmemory_policy}; null over memcached's protocol
   * @param ageMillis how long ago it said so
   * @param limitBytes null for no limit
   */
  public record Figures(
      String software,
      @Nullable String policy,
      long ageMillis,
      long uptimeSeconds,
      long usedBytes,
      @Nullable Long limitBytes,
      long items,
      long evictions,
      long hits,
      long misses,
      long connections) {
    static Figures of(Vitals said, long ageMillis) {
      return new Figures(
          said.software(),
          said.policy().isEmpty() ? null : said.policy(),
          ageMillis,
          said.uptimeSeconds(),
          said.usedBytes(),
          said.limitBytes() > 0 ? said.limitBytes() : null,
          said.items(),
          said.evictions(),
          said.hits(),
          said.misses(),
          said.connections());
    }
  }

  public String label() {
    return name != null ? name : address;
  }
}
