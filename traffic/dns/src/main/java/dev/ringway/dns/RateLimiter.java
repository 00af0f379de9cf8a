package dev.ringway.dns;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.security.SecureRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.Collectors;

/**
 * Holds networks to a {@link RateLimit}, in a fixed 512 KiB. Each slot has the time until which its
 * replies are paid for. Networks that hash alike share a slot, so a flood from forged sources can
 * neither grow the table nor make it forget a victim. Safe on any thread.
 */
final class RateLimiter {
  private static final int SLOTS = 1 << 16;
  private static final long SECOND_NANOS = 1_000_000_000;

  private final AtomicLongArray paidUntil = new AtomicLongArray(SLOTS);

  /** With a secret seed, nobody can pick a network that shares another's slot. */
  private final Hasher64 hasher;

  private final long startNanos;
  private final long nanosPerReply;
  private final int slip;
  private final SubnetMap<Boolean> exempt;

  RateLimiter(RateLimit limit) {
    this(limit, System.nanoTime(), new SecureRandom().nextLong());
  }

  RateLimiter(RateLimit limit, long nowNanos, long seed) {
    hasher = Hashing.komihash5_0(seed);
    startNanos = nowNanos;
    nanosPerReply = limit.perSecond() == 0 ? 0 : SECOND_NANOS / limit.perSecond();
    slip = limit.slip();
    exempt =
        new SubnetMap<>(
            limit.exempt().stream().collect(Collectors.toMap(network -> network, network -> true)),
            false);
  }

  /** Counts a reply, if the client may have one. */
  boolean allows(Ip client, long nowNanos) {
    if (nanosPerReply == 0 || exempt.find(client).value()) {
      return true;
    }
    int slot = (int) hasher.hashLongLongToLong(client.network(), 0) & (SLOTS - 1);
    long now = nowNanos - startNanos;
    while (true) {
      long before = paidUntil.get(slot);
      long after = Math.max(before, now) + nanosPerReply;
      if (after - now > SECOND_NANOS) {
        return false;
      } else if (paidUntil.compareAndSet(slot, before, after)) {
        return true;
      }
    }
  }

  /** By chance and not in turn, so that no rhythm of forged queries can starve the real ones. */
  boolean slips() {
    return slip > 0 && ThreadLocalRandom.current().nextInt(slip) == 0;
  }
}
