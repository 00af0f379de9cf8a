package dev.ringway.spring;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Settings of a cache. What is left out comes from ringway.defaults, and then from the client.
 *
 * @param expireAfterWrite Longest life of a value; 10 minutes by default.
 * @param cacheNullFor How long a null or empty result is remembered; 30 seconds by default. Zero
 *     turns it off.
 * @param jitter Share by which each life is shortened at most, at random; 0.1 by default.
 * @param refreshAhead Last share of a value's life in which one caller runs the method again; 0.1
 *     by default.
 * @param serveStaleFor How long past its expiry a value is given if its load is shed, or a sync
 *     method throws; off by default.
 * @param loadTimeout Longest wait for another caller's result, and longest run of a method whose
 *     result is stored; 10 seconds by default.
 * @param lease How long a process that dies in a method holds up the others; 3 seconds by default.
 * @param maxConcurrentLoads How many misses run their method at once in this process; 32 by
 *     default.
 * @param maxWaitingLoads How many more may wait for their turn; 1,024 by default.
 * @param breakOn Exceptions that mean that the database is unwell, and count for the circuit
 *     breaker as timeouts do; none by default.
 * @param breakAfter Failures in a row after which misses are refused; 20 by default.
 * @param breakFor How long misses are refused then; 2 seconds by default.
 * @param compress Whether values are compressed from 1 KiB on; false by default.
 * @param nearEntries How many entries are also kept in this process; 0, which is off, by default.
 * @param nearMaxAge Longest life of such a copy. On memcached it is required.
 */
public record CacheProperties(
    @Nullable Duration expireAfterWrite,
    @Nullable Duration cacheNullFor,
    @Nullable Double jitter,
    @Nullable Double refreshAhead,
    @Nullable Duration serveStaleFor,
    @Nullable Duration loadTimeout,
    @Nullable Duration lease,
    @Nullable Integer maxConcurrentLoads,
    @Nullable Integer maxWaitingLoads,
    @Nullable List<Class<? extends Throwable>> breakOn,
    @Nullable Integer breakAfter,
    @Nullable Duration breakFor,
    @Nullable Boolean compress,
    @Nullable Integer nearEntries,
    @Nullable Duration nearMaxAge) {}
