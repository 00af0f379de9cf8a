/**
 * What a cache makes of its memory: how many items it holds ({@link
 * dev.ringway.benchmarks.capacity.MemorySuite}), and whether it keeps the right ones ({@link
 * dev.ringway.benchmarks.capacity.EvictionSuite}).
 */
@NullMarked
package dev.ringway.benchmarks.capacity;

import org.jspecify.annotations.NullMarked;
