package dev.ringway.spring;

import dev.ringway.client.CacheBuilder;
import dev.ringway.client.RingwayClient;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.CacheOperationInvoker;

/** Builds one cache from its own properties and the defaults. */
final class CacheSetup {
  private final String name;
  private final @Nullable CacheProperties own;
  private final CacheProperties defaults;

  CacheSetup(String name, @Nullable CacheProperties own, CacheProperties defaults) {
    this.name = name;
    this.own = own;
    this.defaults = defaults;
  }

  Shelf build(RingwayClient client, ValueJson json) {
    return new Shelf(client, builder(client).build(), json, this::meansUnwell);
  }

  /** Throws if a property is wrong. */
  CacheBuilder<Object, Stored> builder(RingwayClient client) {
    CacheBuilder<Object, Stored> builder =
        client.cache(
            name,
            valueOr(CacheProperties::compress, false) ? Stored.CODEC.compressed() : Stored.CODEC);
    set("expire-after-write", CacheProperties::expireAfterWrite, builder::expireAfterWrite);
    set("cache-null-for", CacheProperties::cacheNullFor, builder::cacheAbsentFor);
    set("jitter", CacheProperties::jitter, builder::jitter);
    set("refresh-ahead", CacheProperties::refreshAhead, builder::refreshAhead);
    set("serve-stale-for", CacheProperties::serveStaleFor, builder::serveStaleFor);
    set("load-timeout", CacheProperties::loadTimeout, builder::loadTimeout);
    set("lease", CacheProperties::lease, builder::lease);
    set("max-concurrent-loads", CacheProperties::maxConcurrentLoads, builder::maxConcurrentLoads);
    set("max-waiting-loads", CacheProperties::maxWaitingLoads, builder::maxWaitingLoads);
    set(
        "break-after",
        CacheProperties::breakAfter,
        failures -> builder.circuitBreaker(failures, CacheBuilder.DEFAULT_BREAKER_PAUSE));
    set(
        "break-for",
        CacheProperties::breakFor,
        pause ->
            builder.circuitBreaker(
                valueOr(CacheProperties::breakAfter, CacheBuilder.DEFAULT_BREAKER_FAILURES),
                pause));
    if (valueOr(CacheProperties::nearEntries, 0) != 0) {
      keepNear(builder);
    }
    set("break-on", CacheProperties::breakOn, CacheSetup::requireExceptions);
    return builder.breakOn(this::meansUnwell);
  }

  private void keepNear(CacheBuilder<Object, Stored> builder) {
    int entries = valueOr(CacheProperties::nearEntries, 0);
    if (entries > 0 && given(CacheProperties::nearMaxAge) != null) {
      set("near-max-age", CacheProperties::nearMaxAge, age -> builder.nearCache(entries, age));
      return;
    }
    set(
        "near-entries",
        CacheProperties::nearEntries,
        most -> {
          try {
            builder.nearCache(most);
          } catch (IllegalStateException needsAnAge) {
            throw new IllegalStateException(
                "memcached announces no changes; set near-max-age to how old a near copy may be",
                needsAnAge);
          }
        });
  }

  /** The binder does not check a class against its bound. */
  private static void requireExceptions(List<? extends Class<?>> types) {
    for (Class<?> type : types) {
      if (!Throwable.class.isAssignableFrom(type)) {
        throw new IllegalArgumentException(
            type.getName() + " is no exception; name the classes that the methods throw");
      }
    }
  }

  private boolean meansUnwell(Throwable failure) {
    List<Class<? extends Throwable>> types = valueOr(CacheProperties::breakOn, List.of());
    Throwable thrown =
        Stages.cause(failure) instanceof CacheOperationInvoker.ThrowableWrapper wrapper
            ? wrapper.getOriginal()
            : Stages.cause(failure);
    return !(thrown instanceof CancellationException)
        && types.stream().anyMatch(type -> type.isInstance(thrown));
  }

  private <T> @Nullable T given(Function<CacheProperties, @Nullable T> property) {
    T value = own == null ? null : property.apply(own);
    return value != null ? value : property.apply(defaults);
  }

  private <T> T valueOr(Function<CacheProperties, @Nullable T> property, T otherwise) {
    return Objects.requireNonNullElse(given(property), otherwise);
  }

  private <T> void set(
      String property, Function<CacheProperties, @Nullable T> value, Consumer<T> setter) {
    boolean isOwn = own != null && value.apply(own) != null;
    WrongSetting.check(
        (isOwn ? "caches." + name : "defaults") + "." + property, given(value), setter);
  }
}
