package dev.ringway.client;

import org.jspecify.annotations.Nullable;

/**
 * What a cache holds for a key.
 *
 * @param value null if the cache remembers that the key has no value
 */
public record Cached<V>(@Nullable V value) {}
