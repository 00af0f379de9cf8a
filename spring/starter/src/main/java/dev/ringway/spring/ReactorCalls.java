package dev.ringway.spring;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.cache.interceptor.CacheOperationInvoker;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The way to Reactor, which an application need not have. */
final class ReactorCalls {
  private ReactorCalls() {}

  static boolean handles(Class<?> returned) {
    return returned == Mono.class || returned == Flux.class;
  }

  /**
   * Ends the invocation with its publisher, which ends only after its writes. A call that reads is
   * made anew for each subscriber, so one that nobody subscribes to holds no lease.
   */
  static Object run(
      Class<?> returned,
      boolean reads,
      @Nullable Invocation outer,
      Function<Invocation, @Nullable Object> call) {
    Supplier<Flux<Object>> once = () -> watched(new Invocation(outer, true), call);
    Flux<Object> values =
        reads
            ? Flux.defer(once)
                .onErrorMap(
                    CacheOperationInvoker.ThrowableWrapper.class,
                    CacheOperationInvoker.ThrowableWrapper::getOriginal)
            : once.get();
    return returned == Mono.class ? values.singleOrEmpty() : values;
  }

  private static Flux<Object> watched(
      Invocation invocation, Function<Invocation, @Nullable Object> call) {
    EarlyWrites writes = new EarlyWrites();
    invocation.earlyWrites = writes;
    Publisher<?> result;
    try {
      result =
          (Publisher<?>)
              requireNonNull(
                  call.apply(invocation), "a cached method returned null in place of a publisher");
    } catch (RuntimeException | Error failure) {
      invocation.end(failure);
      throw failure;
    }
    return Flux.<Object>deferContextual(
            subscriber -> {
              if (Transactions.IS_PRESENT) {
                ReactiveTransactions.mendAtTheEnd(subscriber, writes);
              }
              return Flux.<Object>from(result);
            })
        .doOnError(invocation::end)
        .doOnComplete(() -> invocation.end(null))
        .doOnCancel(() -> invocation.end(null))
        .concatWith(Mono.fromFuture(invocation::written, true));
  }
}
