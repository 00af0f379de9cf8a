package dev.ringway.spring;

import dev.ringway.client.Cache;
import dev.ringway.client.ManualLoads;
import dev.ringway.client.RingwayClient;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JavaType;

/** What all users of one cache name share in this process. */
final class Shelf {
  private static final Logger LOG = LoggerFactory.getLogger(RingwayCacheManager.class);
  private static final long QUIET_NANOS = Duration.ofSeconds(10).toNanos();

  final RingwayClient client;
  final Cache<String, Stored> cache;
  final ManualLoads<String, Stored> loads;
  final ValueJson json;
  final Predicate<Throwable> breaksOn;

  // The client's own counts take a mark for a hit.
  final LongAdder hits = new LongAdder();
  final LongAdder misses = new LongAdder();
  final LongAdder puts = new LongAdder();
  final LongAdder removals = new LongAdder();
  final LongAdder undecodable = new LongAdder();
  final LongAdder unstorable = new LongAdder();

  private final AtomicLong nextWarning = new AtomicLong(System.nanoTime());

  Shelf(
      RingwayClient client,
      Cache<String, Stored> cache,
      ValueJson json,
      Predicate<Throwable> breaksOn) {
    this.client = client;
    this.cache = cache;
    loads = new ManualLoads<>(cache);
    this.json = json;
    this.breaksOn = breaksOn;
  }

  @Nullable Stored encode(@Nullable Object value, JavaType type) {
    return value == null ? null : json.write(value, type);
  }

  /** Returns null for a mark, and for what is no value of the type. */
  Answer.@Nullable Hit decode(@Nullable Stored stored, JavaType type) {
    if (stored == null) {
      return new Answer.Hit(null);
    }
    try {
      return stored instanceof Stored.Value value ? new Answer.Hit(json.read(value, type)) : null;
    } catch (RuntimeException | LinkageError failure) {
      undecodable.increment();
      warn("an entry cannot be read, and counts as a miss", failure.getMessage());
      return null;
    }
  }

  void count(boolean isHit) {
    (isHit ? hits : misses).increment();
  }

  /** The caller gets its result all the same, so only the log can tell why nothing is cached. */
  void couldNotStore(@Nullable String cause) {
    unstorable.increment();
    warn("a method's result is not stored", cause);
  }

  private void warn(String what, @Nullable String cause) {
    long now = System.nanoTime();
    if (now - nextWarning.getAndUpdate(due -> now - due < 0 ? due : now + QUIET_NANOS) >= 0) {
      LOG.warn(
          "In cache '{}', {}: {}",
          cache.name(),
          what,
          String.valueOf(cause).replaceAll("\\p{Cntrl}", " "));
    }
  }
}
