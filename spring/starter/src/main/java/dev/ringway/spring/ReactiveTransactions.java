package dev.ringway.spring;

import org.springframework.transaction.reactive.TransactionContext;
import org.springframework.transaction.reactive.TransactionSynchronization;
import org.springframework.transaction.reactive.TransactionSynchronizationManager;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/** Finds a subscriber's transaction. Needs both Reactor and spring-tx. */
final class ReactiveTransactions {
  private ReactiveTransactions() {}

  private record AtTheEnd(EarlyWrites writes) implements TransactionSynchronization {
    @Override
    public Mono<Void> afterCompletion(int status) {
      return Mono.fromFuture(() -> writes.mend(status == STATUS_COMMITTED), true);
    }
  }

  static void mendAtTheEnd(ContextView subscriber, EarlyWrites writes) {
    if (subscriber.hasKey(TransactionContext.class)) {
      var manager = new TransactionSynchronizationManager(subscriber.get(TransactionContext.class));
      if (manager.isActualTransactionActive() && manager.isSynchronizationActive()) {
        manager.registerSynchronization(new AtTheEnd(writes));
      }
    }
  }
}
