package dev.ringway.spring;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.ringway.client.SourceFailedException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache.ValueRetrievalException;

/** A read that is handed its loader, as by {@code @Cacheable(sync = true)}. */
final class SyncLoad {
  private final RingwayCache cache;
  private final Object key;
  private final Invocation invocation;
  private final @Nullable Changes transaction;

  SyncLoad(RingwayCache cache, Object key) {
    this.cache = cache;
    this.key = key;
    invocation = cache.invocation();
    transaction = cache.transaction();
  }

  @Nullable Object run(Callable<?> loader) {
    Answer answer;
    try {
      answer = Stages.await(cache.search(key, Search.Manner.SYNC, true, invocation));
    } catch (SourceFailedException another) {
      throw new ValueRetrievalException(key, loader, another.getCause());
    }
    return answer instanceof Ticket ticket ? load(ticket, loader) : ((Answer.Hit) answer).value();
  }

  private @Nullable Object load(Ticket ticket, Callable<?> loader) {
    Object value;
    try {
      value = invocation.asCurrent(loader::call);
    } catch (Exception | Error failure) {
      Answer.Hit older = olderValue(ticket, failure).join();
      if (older == null) {
        throw new ValueRetrievalException(key, loader, failure);
      }
      return older.value();
    }
    ticket.fill(value, cache.type, transaction).join();
    return value;
  }

  CompletableFuture<@Nullable Object> start(Supplier<? extends CompletableFuture<?>> loader) {
    return cache
        .search(key, Search.Manner.SYNC, false, invocation)
        .exceptionallyCompose(
            failure ->
                failedFuture(
                    Stages.cause(failure) instanceof SourceFailedException another
                        ? another.getCause()
                        : failure))
        .thenCompose(
            answer ->
                answer instanceof Ticket ticket
                    ? loadLater(ticket, loader)
                    : completedFuture(((Answer.Hit) answer).value()))
        // A caller that cancels must not keep the steps above from giving the ticket back.
        .copy();
  }

  private CompletableFuture<@Nullable Object> loadLater(
      Ticket ticket, Supplier<? extends CompletableFuture<?>> loader) {
    return completedFuture(loader)
        .thenCompose(
            method ->
                ((CompletableFuture<?>) requireNonNull(invocation.asCurrent(method::get)))
                    .<@Nullable Object>thenApply(value -> value))
        .thenCompose(
            value ->
                ticket
                    .fill(value, cache.type, transaction)
                    .<@Nullable Object>thenApply(stored -> value))
        .exceptionallyCompose(
            failure ->
                olderValue(ticket, Stages.cause(failure))
                    .thenCompose(
                        older ->
                            older == null
                                ? failedFuture(failure)
                                : completedFuture(older.value())));
  }

  private CompletableFuture<Answer.@Nullable Hit> olderValue(Ticket ticket, Throwable failure) {
    return ticket
        .fail(failure)
        .handle((older, none) -> none == null ? cache.shelf.decode(older, cache.type) : null);
  }
}
