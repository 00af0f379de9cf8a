package dev.ringway.client;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the pieces of one cache share. */
record CacheParts<K, V>(
    RingwayClient client,
    CacheSettings<K, V> settings,
    ServerKeys names,
    Generations generations,
    Values<V> values,
    Tally tally,
    LoadGate gate,
    Flights<V> flights,
    NearCopies<K, V> near) {

  static <K, V> CacheParts<K, V> of(
      RingwayClient client, CacheSettings<K, V> settings, NearCopies<K, V> near) {
    ServerKeys names = ServerKeys.ofCache(settings.name());
    Tally tally = new Tally(settings.name());
    return new CacheParts<>(
        client,
        settings,
        names,
        new Generations(names),
        new Values<>(settings, client.settings().maxValueBytes(), tally),
        tally,
        new LoadGate(settings.name(), settings.limits(), client.workers(), tally),
        new Flights<>(client.settings().maxPending()),
        near);
  }

  Engine engine() {
    return client.engine();
  }

  Workers workers() {
    return client.workers();
  }

  LoadGate anotherGate() {
    return new LoadGate(settings.name(), settings.limits(), client.workers(), tally);
  }

  byte[] serverKey(K key) {
    return names.of(settings.keyText().apply(requireNonNull(key, "the key is null")));
  }

  Read<K> read(K key) {
    return new Read<>(key, serverKey(key), generations);
  }

  Swap swap(byte[] key, @Nullable Entry expected, Entry entry) {
    return new Swap(key, generations, expected, entry, values.keepMillis(entry));
  }

  Put put(byte[] key, Entry entry) {
    return new Put(key, generations, entry, values.keepMillis(entry));
  }

  /** Sends steps that are one stage of a call, which goes on as a {@link Workers#chores chore}. */
  <T> CompletableFuture<T> submit(Supplier<T> outcome, Step... steps) {
    return engine().submitOn(workers().chores(), outcome, refusal -> {}, steps);
  }

  /** Yields whether it stored. */
  CompletableFuture<Boolean> submit(Swap swap) {
    return submit(swap::isStored, swap);
  }

  /** Fails if the read does. */
  CompletableFuture<Read<K>> submit(Read<K> read) {
    return submit(
        () -> {
          read.requireSuccess();
          return read;
        },
        read);
  }

  /** Returns the deadline of a call that begins now and may load or write through. */
  long deadline() {
    return System.nanoTime() + settings.limits().timeout().toNanos();
  }

  LoadTimeoutException timedOut() {
    return new LoadTimeoutException(
        "a call to cache '%s' took more than its loadTimeout of %d ms"
            .formatted(settings.name(), settings.limits().timeout().toMillis()));
  }
}
