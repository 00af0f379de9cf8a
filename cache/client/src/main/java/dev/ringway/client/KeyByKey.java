package dev.ringway.client;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gets many keys from a loader that takes one, a few at a time. Each is leased only when its turn
 * comes, is stored as its load ends, and fails alone.
 */
final class KeyByKey<K, V> {
  static final int MAX_AT_ONCE = 8;

  private final Workers workers;
  private final Function<Reads.Sighting<K, V>, CompletableFuture<Map<K, Cached<V>>>> fetch;
  private final Queue<Reads.Sighting<K, V>> rest = new ConcurrentLinkedQueue<>();
  private final Answers<K, V> answers;

  KeyByKey(
      CacheParts<K, V> parts,
      List<Reads.Sighting<K, V>> wanting,
      Function<Reads.Sighting<K, V>, CompletableFuture<Map<K, Cached<V>>>> fetch) {
    this.fetch = fetch;
    workers = parts.workers();
    answers = new Answers<>(parts);
    for (Reads.Sighting<K, V> sighting : wanting) {
      if (answers.expect(sighting.read().userKey, sighting.hit())) {
        rest.add(sighting);
      }
    }
  }

  /** Yields an answer for every key, or fails like the first that has none. */
  CompletableFuture<Map<K, Cached<V>>> start(int atOnce) {
    CompletableFuture<Void> end =
        Futures.allOf(Stream.generate(this::fetchRest).limit(atOnce).toList());
    workers.failOnClose(end);
    return end.thenApply(ended -> answers.all(null));
  }

  private CompletableFuture<Void> fetchRest() {
    Reads.Sighting<K, V> next = rest.poll();
    if (next == null) {
      return completedFuture(null);
    }
    K key = next.read().userKey;
    return fetch
        .apply(next)
        .handle(
            (found, failure) -> {
              if (failure == null) {
                answers.found(key, requireNonNull(found.get(key)));
              } else {
                answers.failed(key, failure);
              }
              return key;
            })
        .thenComposeAsync(ended -> fetchRest(), workers.chores());
  }
}
