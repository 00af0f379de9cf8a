package dev.ringway.spring;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.ringway.client.Cached;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cache.interceptor.CacheErrorHandler;
import org.springframework.cache.interceptor.SimpleCacheErrorHandler;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.JavaType;

/**
 * A cache as the {@link RingwayCacheManager} hands it out. Its {@link #put} is unconditional: to
 * fill a miss safely, use {@link #get(Object, Callable)}.
 */
class RingwayCache implements Cache {
  final Shelf shelf;
  final JavaType type;

  RingwayCache(Shelf shelf, JavaType type) {
    this.shelf = shelf;
    this.type = type;
  }

  @Nullable Changes transaction() {
    return Transactions.current();
  }

  Invocation invocation() {
    return new Invocation(Invocation.current(), false);
  }

  /** Takes a failure that comes too late to be thrown from the call that asked for the write. */
  CacheErrorHandler errors() {
    return new SimpleCacheErrorHandler();
  }

  @Override
  public String getName() {
    return shelf.cache.name();
  }

  @Override
  public Object getNativeCache() {
    return shelf.cache;
  }

  @Override
  public @Nullable ValueWrapper get(Object key) {
    String text = Keys.textOf(key);
    return seen(isOutdated(text) ? null : shelf.cache.lookup(text));
  }

  @Override
  public <T> @Nullable T get(Object key, @Nullable Class<T> required) {
    ValueWrapper hit = get(key);
    Object value = hit == null ? null : hit.get();
    if (value != null && required != null && !ClassUtils.isAssignableValue(required, value)) {
      throw new IllegalStateException(
          "the cached value is a %s, not a %s"
              .formatted(value.getClass().getName(), required.getName()));
    }
    return cast(value);
  }

  @Override
  public CompletableFuture<?> retrieve(Object key) {
    String text = Keys.textOf(key);
    return isOutdated(text)
        ? completedFuture(seen(null))
        : shelf.cache.lookupAsync(text).thenApply(this::seen);
  }

  private boolean isOutdated(String key) {
    Changes transaction = transaction();
    return transaction != null && transaction.outdates(shelf, key);
  }

  private @Nullable ValueWrapper seen(@Nullable Cached<Stored> held) {
    Answer.Hit hit = held == null ? null : shelf.decode(held.value(), type);
    shelf.count(hit != null);
    return hit == null ? null : hit.wrapped();
  }

  @Override
  public <T> @Nullable T get(Object key, Callable<T> loader) {
    return cast(new SyncLoad(this, key).run(loader));
  }

  @Override
  public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
    return new SyncLoad(this, key).start(loader).thenApply(RingwayCache::cast);
  }

  /** In a transaction it blocks even for a future, so that the method runs on this thread. */
  final CompletableFuture<Answer> search(
      Object key, Search.Manner wanted, boolean blocks, Invocation invocation) {
    Changes transaction = transaction();
    // What a snapshot gives may be too old to store, and so to share.
    boolean mustNotWait =
        invocation.holdsTurnIn(shelf)
            || (transaction != null
                && (wanted != Search.Manner.SYNC || transaction.snapshot != null));
    Search.Manner manner = mustNotWait ? Search.Manner.UNHELD : wanted;
    return new Search(
            shelf, Keys.textOf(key), type, manner, blocks || transaction != null, transaction)
        .start()
        .whenComplete(
            (answer, failure) -> {
              shelf.count(answer instanceof Answer.Hit);
              if (answer instanceof Ticket ticket) {
                invocation.hold(ticket);
              }
            });
  }

  @Override
  public void put(Object key, @Nullable Object value) {
    Stored stored;
    try {
      stored = shelf.encode(value, type);
    } catch (RuntimeException cannotBeStored) {
      evict(key);
      throw cannotBeStored;
    }
    write(
        new Change.Put(shelf, Keys.textOf(key), stored),
        failure -> errors().handleCachePutError(failure, this, key, value));
  }

  @Override
  public @Nullable ValueWrapper putIfAbsent(Object key, @Nullable Object value) {
    String text = Keys.textOf(key);
    Stored stored = shelf.encode(value, type);
    while (true) {
      Cached<Stored> held = shelf.cache.putIfAbsent(text, stored);
      if (held == null
          || (held.value() instanceof Stored.Mark mark
              && shelf.cache.compareAndSet(text, mark, stored))) {
        shelf.puts.increment();
        return null;
      }
      Answer.Hit hit = shelf.decode(held.value(), type);
      if (hit != null) {
        return hit.wrapped();
      } else if (held.value() instanceof Stored.Value) {
        shelf.cache.invalidate(text);
      }
    }
  }

  @Override
  public void evict(Object key) {
    write(
        new Change.Evict(shelf, Keys.textOf(key)),
        failure -> errors().handleCacheEvictError(failure, this, key));
  }

  @Override
  public void clear() {
    write(new Change.Clear(shelf), failure -> errors().handleCacheClearError(failure, this));
  }

  /** Evicts now, and again after the commit: until then others may cache the old row anew. */
  @Override
  public boolean evictIfPresent(Object key) {
    if (transaction() != null) {
      evict(key);
    }
    Stages.await(applyNow(new Change.Evict(shelf, Keys.textOf(key))));
    return false;
  }

  @Override
  public boolean invalidate() {
    if (transaction() != null) {
      clear();
    }
    Stages.await(applyNow(new Change.Clear(shelf)));
    return false;
  }

  private void write(Change change, Consumer<RuntimeException> onLateFailure) {
    Changes transaction = transaction();
    finish(
        transaction == null ? applyNow(change) : transaction.add(change, onLateFailure),
        onLateFailure);
  }

  CompletableFuture<?> applyNow(Change change) {
    return change.apply();
  }

  void finish(CompletableFuture<?> write, Consumer<RuntimeException> onLateFailure) {
    Stages.await(write);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // as Spring's API has it
  private static <T> @Nullable T cast(@Nullable Object value) {
    return (T) value;
  }
}
