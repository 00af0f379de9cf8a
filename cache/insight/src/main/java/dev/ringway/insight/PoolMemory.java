package dev.ringway.insight;

import dev.ringway.store.Eviction;

/**
 * What a pool's servers say of their memory, added up.
 *
 * @param limitBytes 0 if one has no limit or does not say
 * @param usedBytes 0 if one does not say
 */
public record PoolMemory(
    Software software, Eviction eviction, int servers, long limitBytes, long usedBytes) {
  /** Whether a curve for the one holds for the other. */
  boolean isLike(PoolMemory other) {
    return equals(
        new PoolMemory(other.software, other.eviction, other.servers, other.limitBytes, usedBytes));
  }
}
