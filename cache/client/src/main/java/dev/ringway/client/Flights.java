package dev.ringway.client;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The loads of one cache that callers in this process can wait for.
 *
 * <p>No caller may get the result of a load that began before an invalidation which it comes after.
 * So a load is joined by its lease, which the caller has itself seen on the server and which any
 * invalidation would have destroyed. Without a server, only a load that is younger than the call is
 * joined.
 */
final class Flights<V> {
  private final Map<Object, Flight<V>> open = new ConcurrentHashMap<>();
  private final Semaphore seats;

  Flights(int maxCalls) {
    seats = new Semaphore(maxCalls);
  }

  /** Counts a call until it ends, or returns false if too many wait already. */
  boolean admit(CompletableFuture<?> call) {
    boolean hasSeat = seats.tryAcquire();
    if (hasSeat) {
      Futures.whenDone(call, () -> seats.release());
    }
    return hasSeat;
  }

  /** Ends in a value, in the load's failure, or in null: look at the server again. */
  static final class Flight<V> {
    final CompletableFuture<@Nullable Cached<V>> outcome = new CompletableFuture<>();
    final long beganNanos = System.nanoTime();

    private final Flights<V> all;
    private final Object name;

    private Flight(Flights<V> all, Object name) {
      this.all = all;
      this.name = name;
    }

    /** Enters it, unless another has its name. Returns the one that is entered. */
    Flight<V> takeOff() {
      return Objects.requireNonNullElse(all.open.putIfAbsent(name, this), this);
    }

    void land(@Nullable Cached<V> result) {
      all.open.remove(name, this);
      outcome.complete(result);
    }

    void fail(Throwable failure) {
      all.open.remove(name, this);
      outcome.completeExceptionally(failure);
    }
  }

  Flight<V> under(long lease) {
    return new Flight<>(this, lease);
  }

  Flight<V> withoutLease(byte[] serverKey) {
    return new Flight<>(this, ByteBuffer.wrap(serverKey));
  }
}
