package dev.ringway.spring;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The writes that a call has made at once, though a reactive transaction may still be open. */
final class EarlyWrites {
  private final Set<Change> evictions = ConcurrentHashMap.newKeySet();
  private final Set<Change> undoings = ConcurrentHashMap.newKeySet();

  void add(Change change) {
    if (change instanceof Change.Put put) {
      undoings.add(new Change.Evict(put.shelf(), put.key()));
    } else {
      evictions.add(change);
    }
  }

  /** Evicts the old rows that others have cached meanwhile, and puts that were not committed. */
  CompletableFuture<Void> mend(boolean isCommitted) {
    return Stages.all(
        Stream.concat(evictions.stream(), isCommitted ? Stream.empty() : undoings.stream())
            .<CompletableFuture<?>>map(Change::apply)
            .toList());
  }
}
