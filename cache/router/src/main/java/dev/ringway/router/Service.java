package dev.ringway.router;

import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Allowance;
import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * What all threads share in serving the clients of one listener.
 *
 * @param credentials what clients must log in with, or null
 * @param databases how many databases clients see: 1 if the others are not the pool's
 * @param transactions the memory for the queued commands of all clients
 * @param scripts null where no client sends SCRIPT or FUNCTION
 */
record Service(
    PoolSettings pool,
    @Nullable Credentials credentials,
    Statistics stats,
    int databases,
    Allowance transactions,
    @Nullable Scripts scripts) {
  private static final int ALL_DATABASES = 16;
  private static final Allowance OF_PROCESS = new Allowance(Runtime.getRuntime().maxMemory() / 4);

  /** A pool in database 0 has all of its servers' databases, unless it shares those servers. */
  static Service of(
      PoolSettings pool,
      @Nullable Credentials credentials,
      boolean sharesServers,
      Statistics stats,
      @Nullable Scripts scripts) {
    int databases = pool.database() == 0 && !sharesServers ? ALL_DATABASES : 1;
    return new Service(pool, credentials, stats, databases, OF_PROCESS, scripts);
  }
}
