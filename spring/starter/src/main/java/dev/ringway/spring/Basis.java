package dev.ringway.spring;

import dev.ringway.client.Glance;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What lay under a key before a method began, and is gone for good after any eviction or put. */
sealed interface Basis permits Stored.Mark, Basis.Expired {
  /** Yields whether it was still there. */
  CompletableFuture<Boolean> swapFor(Shelf shelf, String key, @Nullable Stored value);

  /** A value that {@code serve-stale-for} keeps, and that a mark would destroy. */
  record Expired(Glance<String, Stored> glance) implements Basis {
    @Override
    public CompletableFuture<Boolean> swapFor(Shelf shelf, String key, @Nullable Stored value) {
      return glance.replace(value);
    }
  }
}
