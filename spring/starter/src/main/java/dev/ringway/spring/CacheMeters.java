package dev.ringway.spring;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.cache.CacheMeterBinder;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One cache's meters, with the tags that Spring Boot gives to those of other caches. */
final class CacheMeters extends CacheMeterBinder<Shelf> {
  private final Shelf shelf;

  CacheMeters(Shelf shelf) {
    super(
        shelf,
        shelf.cache.name(),
        Tags.of("name", shelf.cache.name(), "cache.manager", "cacheManager"));
    this.shelf = shelf;
  }

  @Override
  protected @Nullable Long size() {
    return null;
  }

  @Override
  protected long hitCount() {
    return shelf.hits.sum();
  }

  @Override
  protected Long missCount() {
    return shelf.misses.sum();
  }

  @Override
  protected @Nullable Long evictionCount() {
    return null;
  }

  @Override
  protected long putCount() {
    return shelf.puts.sum();
  }

  @Override
  protected void bindImplementationSpecificMetrics(MeterRegistry registry) {
    count(registry, "cache.removals", "Keys evicted by the application", own -> own.removals.sum());
    count(
        registry,
        "ringway.cache.near.hits",
        "Reads answered in this process",
        own -> own.cache.stats().nearHits());
    count(
        registry,
        "ringway.cache.shed",
        "Misses refused to spare the database",
        own -> own.cache.stats().shed());
    count(
        registry,
        "ringway.cache.refreshes",
        "Values loaded ahead of their expiry",
        own -> own.cache.stats().refreshes());
    count(
        registry,
        "ringway.cache.stale",
        "Expired values given in place of a load",
        own -> own.cache.stats().staleServed());
    count(
        registry,
        "ringway.cache.undecodable",
        "Entries that could not be read",
        own -> own.undecodable.sum() + own.cache.stats().undecodable());
    count(
        registry,
        "ringway.cache.errors",
        "Failed reads, and results that could not be stored",
        own -> own.unstorable.sum() + own.cache.stats().errors());
    count(
        registry,
        "ringway.cache.failed.writes",
        "Puts and evictions that failed",
        own -> own.cache.stats().failedWrites());
    FunctionTimer.builder(
            "ringway.cache.loads",
            shelf,
            own -> own.cache.stats().loads(),
            own -> (double) own.cache.stats().loadTime().toNanos(),
            TimeUnit.NANOSECONDS)
        .description("Runs of a method under the bound on concurrent loads")
        .tags(getTagsWithCacheName())
        .register(registry);
  }

  private void count(
      MeterRegistry registry, String name, String description, ToLongFunction<Shelf> figure) {
    FunctionCounter.builder(name, shelf, own -> (double) figure.applyAsLong(own))
        .description(description)
        .tags(getTagsWithCacheName())
        .register(registry);
  }
}
