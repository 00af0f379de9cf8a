package dev.ringway.store;

/**
 * A store's counters.
 *
 * @param items the items held, including expired ones that are not yet removed
 * @param expiring how many of them have an expiry
 * @param usedBytes the memory that those items and the index take
 * @param limitBytes the memory limit
 * @param evictions the live items dropped for room since the store was made
 * @param expirations the expired items removed since the store was made
 * @param pinnedBytes the memory that pinned items take
 * @param pinnedLimitBytes the most that they may take, spread evenly over the shards
 */
public record StoreStats(
    long items,
    long expiring,
    long usedBytes,
    long limitBytes,
    long evictions,
    long expirations,
    long pinnedBytes,
    long pinnedLimitBytes) {}
