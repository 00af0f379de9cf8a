package dev.ringway.client;

import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A loader that does not block. It counts as running until its stage completes. */
@FunctionalInterface
public interface AsyncLoader<K, V> {
  /** Yields the key's value, or null if it has none. */
  CompletionStage<? extends @Nullable V> load(K key) throws Exception;
}
