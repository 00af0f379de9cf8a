package dev.ringway.client;

import java.time.Duration;

/**
 * What one cache has done in this process.
 *
 * @param hits keys found, among them those known to be absent
 * @param misses keys not found, among them those that were undecodable or could not be read
 * @param loads calls of a loader that have ended, whether or not they failed
 * @param loadFailures calls of a loader that threw
 * @param loadTime spent in loaders
 * @param refreshes keys loaded ahead of their expiry
 * @param shed loads and write-throughs that were refused for overload or by the circuit breaker
 * @param staleServed expired values given in place of a failed load
 * @param filtered misses that the key filter kept from the loader
 * @param undecodable entries that the codec, or this version of the client, could not read
 * @param errors keys that a server could not read, and loaded values that could not be stored
 * @param failedWrites writes and invalidations that failed
 * @param nearHits those of the hits that the near cache answered
 */
public record CacheStats(
    long hits,
    long misses,
    long loads,
    long loadFailures,
    Duration loadTime,
    long refreshes,
    long shed,
    long staleServed,
    long filtered,
    long undecodable,
    long errors,
    long failedWrites,
    long nearHits) {

  /** Returns 1 before the first read. */
  public double hitRate() {
    return hits + misses == 0 ? 1 : (double) hits / (hits + misses);
  }
}
