package dev.ringway.spring;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.ringway.client.Cached;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/**
 * The right to store one result of a method, unless the key is evicted or put meanwhile.
 *
 * <p>It rests on the key's lease, or on a {@link Basis}. With neither, nothing is stored. A lease
 * that ends with no value keeps the value that the key had. If it had none it leaves a mark, so
 * that those who wait go on side by side and not one after the other.
 */
final class Ticket implements Answer {
  /** How long a caller that wants no second run waits for another's commit. */
  static final long COMMIT_MILLIS = 200;

  final Shelf shelf;

  private final String key;
  private final @Nullable Turn lease;
  private final @Nullable Basis basis;
  private final AtomicBoolean isSpent = new AtomicBoolean();
  private volatile @Nullable Turn place;

  private Ticket(Shelf shelf, String key, @Nullable Turn lease, @Nullable Basis basis) {
    this.shelf = shelf;
    this.key = key;
    this.lease = lease;
    this.basis = basis;
  }

  static Ticket leased(Shelf shelf, String key, Turn lease) {
    return new Ticket(shelf, key, lease, null);
  }

  static Ticket unleased(Shelf shelf, String key, @Nullable Basis basis) {
    return new Ticket(shelf, key, null, basis);
  }

  /** Waits for a place among the cache's loads, which a lease includes. Fails if it is shed. */
  CompletableFuture<?> takePlace() {
    Turn turn = Turn.withoutKey(shelf);
    return turn.granted.thenRun(() -> place = turn);
  }

  boolean holdsTurn() {
    return (lease != null || place != null) && !isSpent.get();
  }

  /** Stores the result, after the commit if the transaction may have written. Never fails. */
  CompletableFuture<?> fill(@Nullable Object result, JavaType type, @Nullable Changes transaction) {
    Stored value;
    try {
      value = shelf.encode(result, type);
    } catch (RuntimeException failure) {
      shelf.couldNotStore(failure.getMessage());
      drop();
      return completedFuture(null);
    }
    if (!spend()) {
      return completedFuture(null);
    }
    boolean mustWait = transaction != null && !transaction.isReadOnly;
    if (lease == null) {
      return basis == null
          ? completedFuture(null)
          : swapIn(basis, value, mustWait ? transaction : null);
    } else if (lease.outcome.isDone()) {
      shelf.couldNotStore("the method took longer than the cache's load-timeout; raise that");
      return giveBack(lease);
    } else if (mustWait) {
      Stored.Mark until = Stored.Mark.fresh(System.currentTimeMillis() + COMMIT_MILLIS);
      CompletableFuture<?> marked = lease.store(until);
      return marked.thenCompose(ended -> swapIn(until, value, transaction));
    }
    shelf.puts.increment();
    return lease.store(value);
  }

  private CompletableFuture<?> swapIn(
      Basis seen, @Nullable Stored value, @Nullable Changes transaction) {
    Change fill = new Change.Fill(shelf, key, seen, value);
    return transaction == null ? fill.apply() : transaction.add(fill, Changes.RETHROW);
  }

  /** Ends it with no result, unless it has ended. */
  @SuppressWarnings("FutureReturnValueIgnored") // the next caller waits for it, if there is one
  void drop() {
    if (spend() && lease != null) {
      giveBack(lease);
    }
  }

  private CompletableFuture<?> giveBack(Turn held) {
    return shelf
        .loads
        .glance(key)
        .handle((seen, failure) -> failure == null && !isValue(seen.kept()))
        .thenCompose(isBare -> isBare ? held.store(Stored.Mark.fresh(0)) : held.release());
  }

  private static boolean isValue(@Nullable Cached<Stored> kept) {
    return kept != null && !(kept.value() instanceof Stored.Mark);
  }

  /**
   * Ends it with a failure, which those who wait in this process and the circuit breaker learn of.
   * Yields an older value that may be given in its place, or fails.
   */
  CompletableFuture<@Nullable Stored> fail(Throwable failure) {
    Turn turn = lease != null ? lease : place;
    if (isSpent.getAndSet(true) || turn == null) {
      return failedFuture(failure);
    }
    turn.fail(failure);
    return turn.outcome;
  }

  private boolean spend() {
    boolean wasOpen = !isSpent.getAndSet(true);
    Turn taken = place;
    if (wasOpen && taken != null) {
      taken.leave();
    }
    return wasOpen;
  }
}
