package dev.ringway.client;

import dev.ringway.client.codec.Codec;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Settings for a cache. Every guard but {@link #keyFilter} and {@link #serveStaleFor} is on unless
 * it is turned off here.
 */
public final class CacheBuilder<K, V> {
  public static final int DEFAULT_BREAKER_FAILURES = 20;
  public static final Duration DEFAULT_BREAKER_PAUSE = Duration.ofSeconds(2);

  private final RingwayClient client;
  private final String name;
  private final Codec<V> codec;
  private Function<? super K, String> keyText = ServerKeys::textOf;
  private @Nullable KeyFilter<? super K> filter;
  private @Nullable Writer<? super K, V> writer;
  private NearCache.@Nullable Settings near;
  private Duration life = Duration.ofMinutes(10);
  private Duration absence = Duration.ofSeconds(30);
  private double jitter = 0.1;
  private double refreshAhead = 0.1;
  private Duration stale = Duration.ZERO;
  private Duration loadTimeout = Duration.ofSeconds(10);
  private Duration lease = Duration.ofSeconds(3);
  private int concurrentLoads = 32;
  private int waitingLoads = 1024;
  private int failuresToBreak = DEFAULT_BREAKER_FAILURES;
  private Duration breakFor = DEFAULT_BREAKER_PAUSE;
  private Predicate<Throwable> breaksOn = failure -> true;

  CacheBuilder(RingwayClient client, String name, Codec<V> codec) {
    this.client = client;
    this.name = name;
    this.codec = codec;
  }

  /**
   * Turns keys into text, which must differ between keys and be the same in every process. Strings,
   * numbers, UUIDs and enums need none.
   */
  public <K1 extends K> CacheBuilder<K1, V> keyText(Function<? super K1, String> keyText) {
    CacheBuilder<K1, V> self = narrowed();
    self.keyText = keyText;
    return self;
  }

  /** Sets the longest life of a value; 10 minutes by default. */
  public CacheBuilder<K, V> expireAfterWrite(Duration life) {
    this.life = Limits.life("expireAfterWrite", life);
    return this;
  }

  /**
   * Sets how long a key is remembered to have no value; 30 seconds by default, and never longer
   * than a value lasts. Zero turns it off.
   */
  public CacheBuilder<K, V> cacheAbsentFor(Duration life) {
    absence = Limits.atLeast("cacheAbsentFor", life, 0);
    return this;
  }

  /** Shortens each life by a random share up to this; 0.1 by default. */
  public CacheBuilder<K, V> jitter(double share) {
    jitter = share("jitter", share);
    return this;
  }

  /** Reloads a value that is read in this last share of its life; 0.1 by default. */
  public CacheBuilder<K, V> refreshAhead(double share) {
    refreshAhead = share("refreshAhead", share);
    return this;
  }

  private static double share(String what, double given) {
    if (given >= 0 && given <= 0.9) {
      return given;
    }
    throw new IllegalArgumentException("%s is %s; use 0 to 0.9".formatted(what, given));
  }

  /**
   * Keeps a value this long past its expiry, to be given if its load fails, is shed or times out. A
   * value that was invalidated before the call began is never given.
   */
  public CacheBuilder<K, V> serveStaleFor(Duration grace) {
    stale = Limits.atLeast("serveStaleFor", grace, 0);
    return this;
  }

  /**
   * Sets the deadline of a whole call that may load or write through; 10 seconds by default. Keep
   * it above the client's timeout.
   */
  public CacheBuilder<K, V> loadTimeout(Duration timeout) {
    loadTimeout = Limits.life("loadTimeout", timeout);
    return this;
  }

  /**
   * Sets how long a process that dies while it loads holds up the others; 3 seconds by default. A
   * live one renews its lease until the {@link #loadTimeout}.
   */
  public CacheBuilder<K, V> lease(Duration life) {
    lease = Limits.atLeast("lease", life, 100);
    return this;
  }

  /** Sets how many calls of loaders and the writer this process runs at once; 32 by default. */
  public CacheBuilder<K, V> maxConcurrentLoads(int loads) {
    concurrentLoads = Limits.within("maxConcurrentLoads", loads, 1, 10_000);
    return this;
  }

  /**
   * Sets how many more may wait for their turn; 1,024 by default. Each waits for half of the {@link
   * #loadTimeout} at most.
   */
  public CacheBuilder<K, V> maxWaitingLoads(int loads) {
    waitingLoads = Limits.within("maxWaitingLoads", loads, 0, 1 << 20);
    return this;
  }

  /**
   * Sheds all loads for a pause after this many in a row have failed or timed out, and then tries
   * one. By default 20 and 2 seconds.
   */
  public CacheBuilder<K, V> circuitBreaker(int failures, Duration pause) {
    failuresToBreak = Limits.within("the circuit breaker's failures", failures, 1, 1 << 20);
    breakFor = Limits.life("the circuit breaker's pause", pause);
    return this;
  }

  /** Says which of a loader's exceptions mean that the database is unwell; all, by default. */
  public CacheBuilder<K, V> breakOn(Predicate<Throwable> isFailure) {
    breaksOn = isFailure;
    return this;
  }

  /** Answers a miss with null, and without a load, if the filter does not know the key. */
  public <K1 extends K> CacheBuilder<K1, V> keyFilter(KeyFilter<? super K1> filter) {
    CacheBuilder<K1, V> self = narrowed();
    self.filter = filter;
    return self;
  }

  /** Makes each put write to the database first, or with a {@link QueuedWriter} to its queue. */
  public <K1 extends K> CacheBuilder<K1, V> writer(Writer<? super K1, V> writer) {
    CacheBuilder<K1, V> self = narrowed();
    self.writer = writer;
    return self;
  }

  /**
   * Keeps up to this many decoded values in this process, and drops each when its server announces
   * a change. A write by another client is then seen within a second, and no longer at once. All
   * callers get the same object, so they must not change it.
   *
   * @throws IllegalStateException on memcached, which needs {@link #nearCache(int, Duration)}
   */
  public CacheBuilder<K, V> nearCache(int maxEntries) {
    if (client.settings().kind() == ServerKind.MEMCACHED) {
      throw new IllegalStateException(
          "memcached announces no changes, so its near cache needs a maximum age; call nearCache(maxEntries, maxAge) with the time for which an old value may be served");
    }
    return nearCache(maxEntries, NearCache.ANY_AGE);
  }

  /**
   * Like {@link #nearCache(int)}, and serves no copy for longer than this after its read began. On
   * memcached, that is how long a write by another client may go unseen.
   */
  public CacheBuilder<K, V> nearCache(int maxEntries, Duration maxAge) {
    near =
        new NearCache.Settings(
            Limits.within("the near cache's maxEntries", maxEntries, 1, 1 << 30),
            Limits.life("the near cache's maxAge", maxAge));
    return this;
  }

  public <K1 extends K> Cache<K1, V> build() {
    return new RemoteCache<>(this.<K1>parts());
  }

  public <K1 extends K> LoadingCache<K1, V> build(Loader<K1, V> loader) {
    return new RemoteLoadingCache<>(this.<K1>parts(), loader);
  }

  private <K1 extends K> CacheParts<K1, V> parts() {
    CacheSettings<K1, V> settings =
        new CacheSettings<>(
            name,
            codec,
            keyText,
            new CacheSettings.Lifetimes(life, absence, jitter, refreshAhead, stale),
            new CacheSettings.LoadLimits(
                loadTimeout,
                lease,
                concurrentLoads,
                waitingLoads,
                failuresToBreak,
                breakFor,
                breaksOn),
            filter,
            writer);
    return CacheParts.of(client, settings, client.nearCaches().open(name, near));
  }

  @SuppressWarnings("unchecked") // the builder only consumes keys
  private <K1 extends K> CacheBuilder<K1, V> narrowed() {
    return (CacheBuilder<K1, V>) this;
  }
}
