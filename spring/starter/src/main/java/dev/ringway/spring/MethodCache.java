package dev.ringway.spring;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.interceptor.CacheErrorHandler;
import tools.jackson.databind.JavaType;

/** A cache as one annotation sees it during one call. It carries the ticket from miss to put. */
final class MethodCache extends RingwayCache {
  private final Invocation invocation;
  private final boolean putsOnlyMisses;
  private final Supplier<CacheErrorHandler> errors;
  private final @Nullable Changes transaction = Transactions.current();
  private volatile @Nullable Ticket ticket;

  MethodCache(
      Shelf shelf,
      JavaType type,
      Invocation invocation,
      boolean putsOnlyMisses,
      Supplier<CacheErrorHandler> errors) {
    super(shelf, type);
    this.invocation = invocation;
    this.putsOnlyMisses = putsOnlyMisses;
    this.errors = errors;
  }

  @Override
  @Nullable Changes transaction() {
    return transaction;
  }

  @Override
  Invocation invocation() {
    return invocation;
  }

  @Override
  CacheErrorHandler errors() {
    return errors.get();
  }

  @Override
  public @Nullable ValueWrapper get(Object key) {
    Answer answer = Stages.await(search(key, Search.Manner.TENTATIVE, true, invocation));
    if (answer instanceof Ticket given && transaction == null) {
      invocation.beforeMethod(() -> takePlace(given, key));
    }
    return keepTicket(answer);
  }

  /** One place is enough: waiting for a second could block those who hold them the other way. */
  private void takePlace(Ticket given, Object key) {
    try {
      if (!invocation.holdsTurn() && !invocation.holdsTurnIn(shelf)) {
        Stages.await(given.takePlace());
      }
    } catch (RuntimeException shed) {
      errors().handleCacheGetError(shed, this, key);
    }
  }

  /** For a reactive type other than Reactor's the call's end is unseen, so it holds no lease. */
  @Override
  public CompletableFuture<?> retrieve(Object key) {
    return invocation.isAsync
        ? search(key, Search.Manner.PLAIN, false, invocation).thenApply(this::keepTicket)
        : search(key, Search.Manner.UNHELD, false, new Invocation(null, true))
            .thenApply(this::keepTicket);
  }

  private @Nullable ValueWrapper keepTicket(Answer answer) {
    ticket = answer instanceof Ticket given ? given : null;
    return answer instanceof Answer.Hit hit ? hit.wrapped() : null;
  }

  @Override
  public void put(Object key, @Nullable Object value) {
    Ticket held = ticket;
    if (!putsOnlyMisses) {
      super.put(key, value);
    } else if (held != null) {
      finish(held.fill(value, type, transaction), Changes.RETHROW);
    }
  }

  @Override
  CompletableFuture<?> applyNow(Change change) {
    EarlyWrites early = invocation.earlyWrites;
    if (early != null) {
      early.add(change);
    }
    return super.applyNow(change);
  }

  @Override
  void finish(CompletableFuture<?> write, Consumer<RuntimeException> onLateFailure) {
    if (invocation.isAsync) {
      invocation.awaitLater(Stages.reporting(write, onLateFailure));
    } else {
      super.finish(write, onLateFailure);
    }
  }
}
