package dev.ringway.client;

import dev.ringway.client.codec.Codec;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a {@link CacheBuilder} has settled. */
record CacheSettings<K, V>(
    String name,
    Codec<V> codec,
    Function<? super K, String> keyText,
    Lifetimes lifetimes,
    LoadLimits limits,
    @Nullable KeyFilter<? super K> filter,
    @Nullable Writer<? super K, V> writer) {

  /** How long things last. */
  record Lifetimes(
      Duration value, Duration absence, double jitter, double refreshAhead, Duration stale) {}

  /** What keeps the database alive. */
  record LoadLimits(
      Duration timeout,
      Duration lease,
      int concurrent,
      int waiting,
      int failuresToBreak,
      Duration breakFor,
      Predicate<Throwable> breaksOn) {}
}
