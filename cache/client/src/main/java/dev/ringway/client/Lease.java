package dev.ringway.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The right to load one key, held on its server.
 *
 * <p>It is the key's entry itself, marked with a random number. The result is swapped for exactly
 * those bytes, and the load begins only once they are in place. So whatever removes or replaces the
 * entry (a write, an invalidation, eviction, a failover) also keeps the result out, and the number
 * never comes back. The result's stamp is older than the load too.
 *
 * <p>A value that is being refreshed, or may be served stale, stays in the entry and shares its
 * fate.
 */
final class Lease<V> {
  private static final int RENEWALS_PER_LIFE = 3;

  final Flights.Flight<V> flight;

  private final CacheParts<?, V> parts;
  private final Duration life;
  private final Swap claim;

  /** Yields the entry on the server, or null once it is lost. Each swap waits for the last. */
  private CompletableFuture<@Nullable Entry> held = completedFuture(null);

  private @Nullable Future<?> renewal;

  /** Prepares to take the place of what the read found. */
  Lease(CacheParts<?, V> parts, Read<?> read, long now) {
    this.parts = parts;
    life = parts.settings().limits().lease();
    long number = Tokens.next();
    Entry current = read.current();
    Entry entry =
        current != null && parts.values().isWorthKeeping(current, now)
            ? current.leased(number, now + life.toMillis())
            : Entry.EMPTY.leased(number, 0);
    claim = parts.swap(read.key, read.seen(), entry);
    flight = parts.flights().under(number).takeOff();
  }

  Swap claim() {
    return claim;
  }

  /** Keeps a lease that was won alive, until its flight ends. */
  synchronized void hold() {
    held = completedFuture(claim.entry());
    renewLater();
    Futures.whenDone(flight.outcome, this::stopRenewing);
  }

  private void renewLater() {
    renewal = parts.workers().after(life.dividedBy(RENEWALS_PER_LIFE), this::renew);
  }

  private synchronized void renew() {
    if (renewal != null) {
      long until = System.currentTimeMillis() + life.toMillis();
      held =
          replace(entry -> entry.leasedUntil() == 0 ? entry : entry.leased(entry.lease(), until));
      renewLater();
    }
  }

  private synchronized void stopRenewing() {
    if (renewal != null) {
      renewal.cancel(false);
      renewal = null;
    }
  }

  /** Stores the result if the lease still stands. Never fails. */
  CompletableFuture<?> store(@Nullable V value) {
    try {
      Entry result = claim.stamp(parts.values().entryOf(value));
      return end(entry -> result);
    } catch (RuntimeException cannotBeStored) {
      parts.tally().couldNotStore(cannotBeStored);
      return end(entry -> Entry.EMPTY);
    }
  }

  /** Lets the next caller load. Never fails. */
  CompletableFuture<?> release() {
    return end(Entry::released);
  }

  private synchronized CompletableFuture<?> end(UnaryOperator<Entry> last) {
    stopRenewing();
    return replace(last)
        .exceptionally(
            failure -> {
              parts.tally().couldNotStore(failure);
              return null;
            });
  }

  private CompletableFuture<@Nullable Entry> replace(UnaryOperator<Entry> change) {
    // After a renewal with an unknown outcome, a bare lease is still the bytes that were claimed.
    return held.exceptionally(unknown -> claim.entry())
        .thenCompose(
            entry -> {
              if (entry == null) {
                return completedFuture(null);
              }
              Swap swap = parts.swap(claim.key, entry, change.apply(entry));
              return parts.submit(swap).thenApply(isStored -> isStored ? swap.entry() : null);
            });
  }
}
