package dev.ringway.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.cache.annotation.CachePut;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.reactive.AbstractReactiveTransactionManager;
import org.springframework.transaction.reactive.GenericReactiveTransaction;
import org.springframework.transaction.reactive.TransactionSynchronizationManager;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.publisher.Mono;

class ReactiveCommitTest {
  @AutoClose static final Rig RIG = new Rig();
  static final TransactionalOperator TRANSACTION = TransactionalOperator.create(new Manager());
  static Rig.Instance instance;

  static class Editor {
    @CachePut(cacheNames = "books", key = "#id")
    public Mono<String> save(long id, String title) {
      return Mono.just(title);
    }
  }

  /** Spring's own steps of a transaction, with no database behind them. */
  static final class Manager extends AbstractReactiveTransactionManager {
    @Override
    protected Object doGetTransaction(TransactionSynchronizationManager manager) {
      return new Object();
    }

    @Override
    protected Mono<Void> doBegin(
        TransactionSynchronizationManager manager, Object own, TransactionDefinition definition) {
      return Mono.empty();
    }

    @Override
    protected Mono<Void> doCommit(
        TransactionSynchronizationManager manager, GenericReactiveTransaction status) {
      return Mono.empty();
    }

    @Override
    protected Mono<Void> doRollback(
        TransactionSynchronizationManager manager, GenericReactiveTransaction status) {
      return Mono.empty();
    }
  }

  @BeforeAll
  static void start() {
    instance = RIG.start(List.of(Editor.class), "ringway.embedded=true");
  }

  @Test
  void aRowThatIsCachedBetweenTheEvictionAndTheCommitIsEvicted() {
    Books books = instance.books();
    RIG.source.titles.put(1L, "old");
    Mono<String> anothersRead = Mono.fromFuture(() -> Rig.inThread(() -> books.plain(1)));

    assertThat(TRANSACTION.transactional(books.evictInMono(1).then(anothersRead)).block())
        .isEqualTo("old");

    assertThat(instance.cache("books").get(1L)).isNull();
  }

  @ParameterizedTest
  @CsvSource({"false, new", "true,"})
  void aPutStaysOnlyIfItIsCommitted(boolean rollsBack, String cached) {
    TRANSACTION
        .execute(
            status -> {
              if (rollsBack) {
                status.setRollbackOnly();
              }
              return instance.context().getBean(Editor.class).save(2, "new");
            })
        .blockLast();

    assertThat(instance.cache("books").get(2L, String.class)).isEqualTo(cached);
  }
}
