package dev.ringway.spring;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A write to a cache, which may have to wait for a commit. */
sealed interface Change {
  Shelf shelf();

  /** Returns null if it concerns the whole cache. */
  @Nullable String key();

  default @Nullable Stored value() {
    return null;
  }

  CompletableFuture<?> apply();

  /** Returns what is safe to do in its place if the database may not have the value. */
  default @Nullable Change inDoubt() {
    return this;
  }

  record Put(Shelf shelf, String key, @Nullable Stored value) implements Change {
    @Override
    public CompletableFuture<?> apply() {
      return shelf.cache.putAsync(key, value).thenRun(shelf.puts::increment);
    }

    @Override
    public Change inDoubt() {
      return new Evict(shelf, key);
    }
  }

  /** The result of a miss. It takes the place of its basis or is dropped, and never fails. */
  record Fill(Shelf shelf, String key, Basis basis, @Nullable Stored value) implements Change {
    @Override
    public CompletableFuture<?> apply() {
      return basis
          .swapFor(shelf, key, value)
          .handle(
              (isStored, failure) -> {
                if (failure != null) {
                  shelf.couldNotStore(Stages.cause(failure).getMessage());
                } else if (isStored) {
                  shelf.puts.increment();
                }
                return null;
              });
    }

    @Override
    public @Nullable Change inDoubt() {
      return null;
    }
  }

  record Evict(Shelf shelf, String key) implements Change {
    @Override
    public CompletableFuture<?> apply() {
      return shelf.cache.invalidateAsync(key).thenRun(shelf.removals::increment);
    }
  }

  record Clear(Shelf shelf) implements Change {
    @Override
    public @Nullable String key() {
      return null;
    }

    @Override
    public CompletableFuture<?> apply() {
      return shelf.cache.invalidateAllAsync();
    }
  }
}
