package dev.ringway.pool;

import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Protocol;
import dev.ringway.transport.Address;
import dev.ringway.transport.ClientTls;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The far end of a link.
 *
 * @param timeout how long a caller waits; zero for ever
 * @param runWithin how long after its sending a Ringway server may still begin a request
 */
record Endpoint(
    PoolSettings pool,
    Address address,
    @Nullable ClientTls tls,
    @Nullable Credentials credentials,
    LinkMode mode,
    Duration timeout,
    Duration runWithin,
    ServerHealth health) {

  private static final Duration LONGEST_CONNECT = Duration.ofSeconds(10);

  /** A handshake goes on after its first requests have timed out, or a short timeout starves it. */
  private static final Duration LEAST_FOR_TLS = Duration.ofSeconds(3);

  static Endpoint ofServer(
      PoolSettings pool, LinkMode mode, Duration timeout, ServerHealth health) {
    PoolAccess access = pool.access();
    return new Endpoint(
        pool,
        Pool.addressOf(health.server()),
        access.tls(),
        access.credentials(),
        mode,
        timeout,
        timeout,
        health);
  }

  /** The handover has one timeout for its queue, one to move a key, and one for the command. */
  static Endpoint ofHandover(PoolSettings pool, LinkMode mode, ServerHealth health) {
    Duration timeout = pool.timeout();
    Address address = Pool.addressOf(health.server());
    return new Endpoint(
        pool,
        address,
        pool.access().tlsToHandover(address),
        pool.access().handoverCredentials(),
        mode,
        timeout.multipliedBy(3),
        timeout.multipliedBy(2),
        health);
  }

  Protocol protocol() {
    return mode.protocol();
  }

  Duration connectLimit() {
    Duration limit = greetingLimit();
    return tls != null && limit.compareTo(LEAST_FOR_TLS) < 0 ? LEAST_FOR_TLS : limit;
  }

  Duration greetingLimit() {
    return timeout.isZero() ? LONGEST_CONNECT : timeout;
  }
}
