package dev.ringway.spring;

import static java.util.Comparator.comparingInt;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The writes that wait for one transaction's commit: the last for each key.
 *
 * <p>Past its limits it keeps less and evicts more, so no old value is left. A method's future may
 * add to it from another thread, and after the transaction has ended.
 */
final class Changes {
  static final int MAX_KEYS = 10_000;
  static final Consumer<RuntimeException> RETHROW =
      failure -> {
        throw failure;
      };

  private static final long MAX_BYTES = 16 << 20;

  /** A null key stands for the whole cache. */
  private record Slot(Shelf shelf, @Nullable String key) {}

  private record Waiting(Change change, Consumer<RuntimeException> onFailure) {}

  private enum State {
    OPEN,
    COMMITTED,
    ROLLED_BACK
  }

  final boolean isReadOnly;

  /** Null if each query sees all that has been committed. */
  final @Nullable Snapshot snapshot;

  private final Map<Slot, Waiting> waiting = new LinkedHashMap<>();
  private State state = State.OPEN;
  private long bytes;

  Changes(boolean isReadOnly, @Nullable Snapshot snapshot) {
    this.isReadOnly = isReadOnly;
    this.snapshot = snapshot;
  }

  /** The future is complete at once, unless the transaction has ended and the write is made now. */
  synchronized CompletableFuture<?> add(Change change, Consumer<RuntimeException> onFailure) {
    if (state == State.OPEN) {
      keep(change, onFailure);
      return completedFuture(null);
    }
    Change late = state == State.COMMITTED ? change : change.inDoubt();
    return late == null ? completedFuture(null) : late.apply();
  }

  private void keep(Change wanted, Consumer<RuntimeException> onFailure) {
    Shelf shelf = wanted.shelf();
    if (wanted instanceof Change.Fill fill && outdates(shelf, fill.key())) {
      return;
    }
    bytes += wanted.value() instanceof Stored.Value value ? value.json().length : 0;
    Change change = bytes > MAX_BYTES ? wanted.inDoubt() : wanted;
    if (change == null || (change instanceof Change.Fill && waiting.size() >= MAX_KEYS)) {
      return;
    }
    put(change, onFailure);
    if (waiting.size() > MAX_KEYS) {
      makeRoom();
    }
  }

  private void put(Change change, Consumer<RuntimeException> onFailure) {
    if (change instanceof Change.Clear) {
      waiting.keySet().removeIf(slot -> slot.shelf().equals(change.shelf()));
    }
    waiting.put(new Slot(change.shelf(), change.key()), new Waiting(change, onFailure));
  }

  /** Gives up the results of misses, or else clears the cache that has the most writes. */
  private void makeRoom() {
    if (!waiting.values().removeIf(each -> each.change() instanceof Change.Fill)) {
      Collection<List<Waiting>> byCache =
          waiting.values().stream().collect(groupingBy(each -> each.change().shelf())).values();
      Waiting ofFullest = Collections.max(byCache, comparingInt(List::size)).get(0);
      put(new Change.Clear(ofFullest.change().shelf()), ofFullest.onFailure());
    }
  }

  /** Whether the transaction has changed what the cache holds for the key. */
  synchronized boolean outdates(Shelf shelf, String key) {
    return waiting.containsKey(new Slot(shelf, null))
        || (waiting.containsKey(new Slot(shelf, key)) && fillOf(shelf, key) == null);
  }

  synchronized Change.@Nullable Fill fillOf(Shelf shelf, String key) {
    Waiting last = waiting.get(new Slot(shelf, key));
    return last != null && last.change() instanceof Change.Fill fill ? fill : null;
  }

  /** Notes that some of what was written so far may not be committed. */
  synchronized void doubt() {
    List<Waiting> all = List.copyOf(waiting.values());
    waiting.clear();
    for (Waiting each : all) {
      Change safe = each.change().inDoubt();
      if (safe != null) {
        put(safe, each.onFailure());
      }
    }
  }

  void rollBack() {
    end(State.ROLLED_BACK);
  }

  /** Tries every write, and then throws if one has failed. A second call does nothing. */
  void commit() {
    List<Waiting> all = end(State.COMMITTED);
    CompletableFuture<?> clears = apply(all, true);
    // A clear must have ended before the puts that follow it begin.
    clears.handle((cleared, thrownBelow) -> null).join();
    Stages.await(CompletableFuture.allOf(clears, apply(all, false)));
  }

  private synchronized List<Waiting> end(State outcome) {
    List<Waiting> all = List.copyOf(waiting.values());
    waiting.clear();
    state = outcome;
    return all;
  }

  private static CompletableFuture<?> apply(List<Waiting> all, boolean clears) {
    return Stages.all(
        all.stream()
            .filter(each -> (each.change() instanceof Change.Clear) == clears)
            .<CompletableFuture<?>>map(
                each -> Stages.reporting(each.change().apply(), each.onFailure()))
            .toList());
  }
}
