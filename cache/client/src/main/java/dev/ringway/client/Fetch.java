package dev.ringway.client;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gets the keys that one call has missed, or refreshes them.
 *
 * <p>It goes in rounds. For each key it follows the load that holds the lease, or claims the lease,
 * or goes without one if the server has failed. All that it has won in a round is loaded at once,
 * whatever it waits for besides, so two processes never wait for each other. The keys that are
 * still open are then read again.
 */
final class Fetch<K, V> {
  /** Past this, the key is most likely held by something that no read shows, such as a list. */
  private static final int MAX_ROUNDS = 64;

  private final CacheParts<K, V> parts;
  private final Source<K, V> source;
  private final long deadlineNanos;
  private final long beganNanos = System.nanoTime();
  private final CompletableFuture<Void> end = new CompletableFuture<>();
  private final List<Reads.Sighting<K, V>> firstReads = new ArrayList<>();
  private final Answers<K, V> answers;
  private final AtomicInteger rounds = new AtomicInteger();
  private volatile boolean claimsFail;

  /** A key that this call is to load. */
  private record Turn<K, V>(K key, Flights.Flight<V> flight, @Nullable Lease<V> lease) {}

  /** Begins with what the call's first reads came to. */
  Fetch(
      CacheParts<K, V> parts,
      Source<K, V> source,
      long deadlineNanos,
      List<Reads.Sighting<K, V>> sightings) {
    this.parts = parts;
    this.source = source;
    this.deadlineNanos = deadlineNanos;
    answers = new Answers<>(parts);
    for (Reads.Sighting<K, V> sighting : sightings) {
      if (sighting.hit() == null) {
        parts.gate().requireNoCycle(source.outer(), sighting.read().userKey);
      }
      if (answers.expect(sighting.read().userKey, sighting.hit())) {
        firstReads.add(sighting);
      }
    }
  }

  /** Returns a future that ends by the deadline, in a chore. Then ask for the result. */
  CompletableFuture<Void> start() {
    if (beganNanos - deadlineNanos >= 0) {
      long now = System.currentTimeMillis();
      firstReads.forEach(each -> answers.saw(each.read().userKey, each.read().current(), now));
      end.complete(null);
      return end;
    }
    if (!parts.flights().admit(end)) {
      parts.tally().shed.increment();
      end.completeExceptionally(
          new CacheOverloadedException(
              "too many calls wait for loads of cache '%s'; make fewer at once, or raise maxPending"
                  .formatted(parts.settings().name())));
      return end;
    }
    parts.workers().limit(end, deadlineNanos, () -> end.complete(null));
    Futures.relay(Futures.attempt(() -> round(firstReads)), end, parts.workers().chores());
    return end;
  }

  /** Returns an answer for every key, or throws why one has none. */
  Map<K, Cached<V>> result() {
    return answers.all(end.handle((ended, failure) -> failure).join());
  }

  private CompletableFuture<Void> round(Collection<Reads.Sighting<K, V>> sightings) {
    long now = System.currentTimeMillis();
    boolean mayClaim = rounds.incrementAndGet() <= MAX_ROUNDS && !claimsFail;
    List<K> open =
        sightings.stream()
            .map(each -> each.read().userKey)
            .filter(key -> !answers.hasFailed(key))
            .toList();
    List<Turn<K, V>> turns = new ArrayList<>();
    List<CompletableFuture<?>> work = new ArrayList<>();
    for (Reads.Sighting<K, V> sighting : sightings) {
      Read<K> read = sighting.read();
      Entry entry = read.current();
      if (sighting.hit() != null) {
        answers.found(read.userKey, sighting.hit());
        if (sighting.isDueForRefresh()) {
          turns.add(claim(read, now));
        }
      } else if (answers.hasFailed(read.userKey)) {
        answers.saw(read.userKey, entry, now);
      } else if (isFilteredOut(read.userKey, entry)) {
        answers.found(read.userKey, new Cached<>(null));
      } else {
        answers.saw(read.userKey, entry, now);
        if (read.failure() != null || !mayClaim) {
          goWithoutLease(read, turns, work);
        } else if (entry != null && entry.isLeasedAt(now)) {
          work.add(join(read.userKey, LeaseWatch.follow(parts, read.userKey, entry.lease())));
        } else {
          turns.add(claim(read, now));
        }
      }
    }
    work.add(win(turns).thenCompose(this::load));
    return Futures.allOf(work).thenCompose(ended -> readAgain(open));
  }

  private boolean isFilteredOut(K key, @Nullable Entry entry) {
    KeyFilter<? super K> filter = parts.settings().filter();
    boolean isOut = filter != null && entry == null && !filter.mightExist(key);
    if (isOut) {
      parts.tally().filtered.increment();
    }
    return isOut;
  }

  private Turn<K, V> claim(Read<K> read, long now) {
    Lease<V> lease = new Lease<>(parts, read, now);
    return turn(read.userKey, lease.flight, lease);
  }

  /** A load that outlasts this call holds up nobody. */
  private Turn<K, V> turn(K key, Flights.Flight<V> flight, @Nullable Lease<V> lease) {
    Futures.whenDone(end, () -> flight.land(null));
    return new Turn<>(key, flight, lease);
  }

  private void goWithoutLease(
      Read<K> read, List<Turn<K, V>> turns, List<CompletableFuture<?>> work) {
    Flights.Flight<V> own = parts.flights().withoutLease(read.key);
    Flights.Flight<V> entered = own.takeOff();
    if (entered == own) {
      turns.add(turn(read.userKey, own, null));
    } else if (entered.beganNanos - beganNanos > 0) {
      work.add(join(read.userKey, entered));
    } else {
      work.add(entered.outcome.handle((tooOld, failure) -> null));
    }
  }

  private CompletableFuture<?> join(K key, Flights.Flight<V> flight) {
    return flight.outcome.handle(
        (answer, failure) -> {
          if (failure != null) {
            answers.failed(key, failure);
          } else if (answer != null) {
            answers.found(key, answer);
          }
          return null;
        });
  }

  /** Sends the claims, and yields the turns that this call has won or needs no lease for. */
  private CompletableFuture<List<Turn<K, V>>> win(List<Turn<K, V>> turns) {
    Step[] claims =
        turns.stream()
            .map(Turn::lease)
            .filter(Objects::nonNull)
            .map(Lease::claim)
            .toArray(Step[]::new);
    return parts.submit(() -> turns.stream().filter(this::isWon).toList(), claims);
  }

  private boolean isWon(Turn<K, V> turn) {
    Lease<V> lease = turn.lease();
    if (lease == null) {
      return true;
    }
    if (lease.claim().failure() != null) {
      // A server that reads but cannot write, being full, would fail every claim.
      claimsFail = true;
      parts.tally().errors.increment();
    } else if (lease.claim().isStored()) {
      lease.hold();
      return true;
    }
    turn.flight().land(null);
    return false;
  }

  private CompletableFuture<Void> load(List<Turn<K, V>> turns) {
    if (turns.isEmpty()) {
      return completedFuture(null);
    }
    Set<K> keys =
        turns.stream().map(Turn::key).collect(Collectors.toCollection(LinkedHashSet::new));
    LoadGate.Caller caller =
        new LoadGate.Caller(source.where(), source.outer(), deadlineNanos, end);
    return Futures.then(
        parts.gate().run(keys, () -> query(keys), caller),
        (values, failure) ->
            Futures.allOf(
                turns.stream()
                    .map(
                        turn ->
                            failure == null
                                ? store(turn, values.get(turn.key()))
                                : giveUp(turn, failure))
                    .toList()));
  }

  private CompletableFuture<Map<K, @Nullable V>> query(Set<K> keys) {
    long began = System.nanoTime();
    return Futures.attempt(() -> flushAndRun(Collections.unmodifiableSet(keys)))
        .whenComplete((values, failure) -> parts.tally().loaded(began, failure != null));
  }

  private CompletableFuture<Map<K, @Nullable V>> flushAndRun(Set<K> keys) throws Exception {
    if (parts.settings().writer() instanceof QueuedWriter<? super K, V> writer) {
      writer.flush(keys);
    }
    return source.query().run(keys);
  }

  private CompletableFuture<?> store(Turn<K, V> turn, @Nullable V value) {
    Cached<V> answer = new Cached<>(value);
    if (answers.found(turn.key(), answer)) {
      parts.tally().refreshes.increment();
    }
    Lease<V> lease = turn.lease();
    CompletableFuture<?> stored = lease == null ? completedFuture(null) : lease.store(value);
    return stored.thenRun(() -> turn.flight().land(answer));
  }

  private CompletableFuture<?> giveUp(Turn<K, V> turn, Throwable failure) {
    answers.failed(turn.key(), failure);
    Lease<V> lease = turn.lease();
    CompletableFuture<?> released = lease == null ? completedFuture(null) : lease.release();
    return released.thenRun(() -> turn.flight().fail(failure));
  }

  private CompletableFuture<Void> readAgain(List<K> keys) {
    List<Read<K>> reads = keys.stream().filter(answers::needsAnotherRead).map(parts::read).toList();
    if (reads.isEmpty() || end.isDone()) {
      return completedFuture(null);
    }
    return parts
        .submit(() -> reads.stream().map(this::sightingOf).toList(), reads.toArray(Step[]::new))
        .thenCompose(this::round);
  }

  private Reads.Sighting<K, V> sightingOf(Read<K> read) {
    return new Reads.Sighting<>(
        read, parts.values().hitIn(read, System.currentTimeMillis()), false);
  }
}
