package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Value;
import dev.ringway.edge.cache.CacheLimits;
import dev.ringway.edge.cache.CachePolicy;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a {@code cache} key: a switch, or settings that differ from those it inherits. */
final class EdgeCacheKeys {
  static final List<String> OF_ROUTE =
      List.of(
          "name",
          "personal_headers",
          "max_heuristic",
          "stale_if_unreachable",
          "max_wait",
          "obey_clients");
  static final List<String> OF_EDGE =
      Stream.concat(Stream.of("memory", "max_object_size"), OF_ROUTE.stream()).toList();

  private EdgeCacheKeys() {}

  static CacheLimits limits(Section edge) {
    Value setting = edge.find("cache").filter(Value::isMapping).orElse(null);
    if (setting == null) {
      return CacheLimits.DEFAULTS;
    }
    Section cache = setting.section(OF_EDGE);
    CacheLimits usual =
        cache.find("memory", size -> CacheLimits.of(Parse.size(size))).orElse(CacheLimits.DEFAULTS);
    return cache
        .find("max_object_size", size -> new CacheLimits(usual.memoryBytes(), Parse.size(size)))
        .orElse(usual);
  }

  /** Null if the cache is off. */
  static @Nullable CachePolicy policy(
      Section owner, List<String> keys, @Nullable CachePolicy inherited) {
    Value setting = owner.find("cache").orElse(null);
    CachePolicy base = inherited != null ? inherited : CachePolicy.DEFAULTS;
    if (setting == null) {
      return inherited;
    } else if (!setting.isMapping()) {
      return setting.as(Parse::bool) ? base : null;
    }
    Section cache = setting.section(keys);
    return setting
        .origin()
        .check(
            () ->
                base.withName(cache.get("name", name -> name, base.name()))
                    .withPersonalHeaders(
                        cache
                            .find("personal_headers")
                            .map(EdgeCacheKeys::names)
                            .orElse(base.personalHeaders()))
                    .withMaxHeuristic(
                        cache
                            .find("max_heuristic", Parse::durationOrZero)
                            .orElse(base.maxHeuristic()))
                    .withStaleIfUnreachable(
                        cache
                            .find("stale_if_unreachable", Parse::durationOrZero)
                            .orElse(base.staleIfUnreachable()))
                    .withMaxWait(
                        cache.find("max_wait", Parse::durationOrZero).orElse(base.maxWait()))
                    .withObeysClients(
                        cache.find("obey_clients", Parse::bool).orElse(base.obeysClients())));
  }

  private static List<String> names(Value list) {
    return list.items().stream().map(item -> item.as(name -> name)).toList();
  }
}
