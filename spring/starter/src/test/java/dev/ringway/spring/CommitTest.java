package dev.ringway.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.CacheUnavailableException;
import dev.ringway.spring.Books.Form;
import dev.ringway.testkit.Ports;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.Cache;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Writes under a real transaction manager, on H2. */
class CommitTest {
  @AutoClose static final Rig RIG = new Rig();
  static Books here;
  static Books there;
  static Cache cache;
  static Cache other;
  static Cache seenByOthers;
  static JdbcTemplate sql;
  static PlatformTransactionManager manager;

  @BeforeAll
  static void start() {
    Rig.Instance first = RIG.start("ringway.embedded=true");
    Rig.Instance second = RIG.start(first.servers());
    here = first.books();
    there = second.books();
    cache = first.cache("books");
    other = first.cache("other");
    seenByOthers = second.cache("books");
    var database =
        new EmbeddedDatabaseBuilder()
            .setType(EmbeddedDatabaseType.H2)
            .generateUniqueName(true)
            .build();
    RIG.own(database::shutdown);
    manager = new DataSourceTransactionManager(database);
    sql = new JdbcTemplate(database);
    sql.execute("create table book (title varchar); insert into book values ('')");
  }

  @BeforeEach
  void beginEmpty() {
    RIG.source.reset();
    here.evictAll();
    sql.update("update book set title = 'old'");
  }

  static String read(Books books) {
    return books.around(1, () -> sql.queryForObject("select title from book", String.class));
  }

  static Object cached(long id) {
    return Rig.resultOf(Rig.inThread(() -> seenByOthers.get(id, String.class)));
  }

  static void inTransaction(Consumer<TransactionStatus> work) {
    new TransactionTemplate(manager).executeWithoutResult(work);
  }

  static Stream<Arguments> writes() {
    return Stream.of(
        Arguments.of((Runnable) () -> here.save(1, "new"), "new"),
        Arguments.of((Runnable) () -> here.evict(1), null),
        Arguments.of((Runnable) () -> here.evictInFuture(1).join(), null),
        Arguments.of((Runnable) () -> here.evictAll(), null));
  }

  @ParameterizedTest
  @MethodSource("writes")
  void aWriteWaitsForTheCommitButItsTransactionSeesItsOwnData(Runnable write, String afterwards) {
    read(here);
    inTransaction(
        status -> {
          sql.update("update book set title = 'new'");
          write.run();
          assertThat(cached(1)).isEqualTo("old");
          assertThat(read(here)).isEqualTo("new");
        });
    assertThat(cached(1)).isEqualTo(afterwards);
  }

  @ParameterizedTest
  @MethodSource("writes")
  void aRollbackWritesNothing(Runnable write) {
    read(here);
    inTransaction(
        status -> {
          write.run();
          status.setRollbackOnly();
        });
    assertThat(cached(1)).isEqualTo("old");
  }

  @Test
  void anUncommittedRowIsNeverCachedAndHoldsNobodyUp() {
    inTransaction(
        status -> {
          sql.update("update book set title = 'uncommitted'");
          assertThat(read(here)).isEqualTo("uncommitted");
          assertThat(Rig.resultOf(Rig.inThread(() -> read(there)))).isEqualTo("old");
          status.setRollbackOnly();
        });
    assertThat(read(here)).isEqualTo("old");
  }

  @ParameterizedTest
  @EnumSource
  void aMissIsStoredAtTheCommitAndRunsOnceUntilThen(Form form) {
    RIG.source.titles.put(1L, "old");
    inTransaction(
        status -> {
          assertThat(List.of(form.read(here, 1), form.read(here, 1))).containsOnly("old");
          assertThat(cached(1)).isNull();
        });
    assertThat(cached(1)).isEqualTo("old");
    assertThat(RIG.source.reads).hasValue(1);
  }

  @ParameterizedTest
  @EnumSource
  void anEvictionBeforeTheCommitKeepsTheMissOut(Form form) {
    RIG.source.titles.put(1L, "old");
    inTransaction(
        status -> {
          form.read(here, 1);
          Rig.resultOf(Rig.inThread(() -> seenByOthers.evictIfPresent(1L)));
        });
    assertThat(cached(1)).isNull();
  }

  @Test
  void aReadOnlyTransactionStoresAtOnce() {
    var readOnly = new TransactionTemplate(manager);
    readOnly.setReadOnly(true);
    readOnly.executeWithoutResult(status -> assertThat(read(here)).isEqualTo(cached(1)));
  }

  @Test
  void anEarlyEvictionIsRepeatedAfterTheCommit() {
    read(here);
    inTransaction(
        status -> {
          here.evictFirst(1);
          assertThat(cached(1)).isNull();
          sql.update("update book set title = 'new'");
          assertThat(Rig.resultOf(Rig.inThread(() -> read(there)))).isEqualTo("old");
        });
    assertThat(read(there)).isEqualTo("new");
  }

  @Test
  void aPutThatASavepointUndidIsNotMade() {
    var nested = new TransactionTemplate(manager);
    nested.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);
    inTransaction(
        outer ->
            nested.executeWithoutResult(
                inner -> {
                  here.save(1, "undone");
                  inner.setRollbackOnly();
                }));
    assertThat(cached(1)).isNull();
  }

  @Test
  void anInnerTransactionOfItsOwnOutlivesTheOutersRollback() {
    var own = new TransactionTemplate(manager);
    own.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    inTransaction(
        outer -> {
          here.save(1, "outer");
          own.executeWithoutResult(inner -> here.save(2, "inner"));
          outer.setRollbackOnly();
        });
    assertThat(Arrays.asList(cached(1), cached(2))).containsExactly(null, "inner");
  }

  @Test
  void anotherCallbacksFailureDoesNotLoseTheEviction() {
    read(here);
    TransactionSynchronization faulty =
        new TransactionSynchronization() {
          @Override
          public void afterCommit() {
            throw new IllegalStateException("faulty");
          }
        };
    assertThatThrownBy(
            () ->
                inTransaction(
                    status -> {
                      TransactionSynchronizationManager.registerSynchronization(faulty);
                      here.evict(1);
                    }))
        .hasMessage("faulty");
    assertThat(cached(1)).isNull();
  }

  @Test
  void tooManyWritesClearTheCacheInstead() {
    read(here);
    inTransaction(
        status -> {
          for (long id = 2; id < Changes.MAX_KEYS + 3; id++) {
            cache.evict(id);
          }
          here.save(2, "after the clear");
        });
    assertThat(Arrays.asList(cached(1), cached(2))).containsExactly(null, "after the clear");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void manyKeysOfAnotherCacheDoNotClearThisOne(boolean areMisses) {
    read(here);
    other.put("kept", "value");
    Shelf shelf = ((RingwayCache) other).shelf;
    inTransaction(
        status -> {
          for (int i = 0; i < Changes.MAX_KEYS; i++) {
            Change change =
                areMisses
                    ? new Change.Fill(shelf, "k" + i, Stored.Mark.fresh(0), null)
                    : new Change.Evict(shelf, "k" + i);
            Transactions.current().add(change, Changes.RETHROW).join();
          }
          here.evict(2);
        });
    assertThat(cached(1)).isEqualTo("old");
    assertThat(other.get("kept", String.class)).isEqualTo(areMisses ? "value" : null);
  }

  @Test
  void aSyncCrowdRunsOnceAfterARollback() {
    RIG.source.titles.put(1L, "old");
    inTransaction(
        status -> {
          here.sync(1);
          status.setRollbackOnly();
        });
    awaitTheEndOfWaitingForACommit();

    CompletableFuture<Void> release = RIG.source.hold();
    var crowd = Rig.crowd(12, i -> (i % 2 == 0 ? here : there).sync(1));
    RIG.source.awaitReads(2);
    release.complete(null);

    assertThat(crowd).extracting(Rig::resultOf).containsOnly("old");
    assertThat(RIG.source.reads).hasValue(2);
  }

  @Test
  void aSlowCommitIsStoredThoughAnotherTransactionMissedMeanwhile() {
    var own = new TransactionTemplate(manager);
    own.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    RIG.source.titles.put(1L, "old");
    inTransaction(
        outer -> {
          here.sync(1);
          awaitTheEndOfWaitingForACommit();
          own.executeWithoutResult(
              inner -> {
                there.sync(1);
                inner.setRollbackOnly();
              });
        });
    assertThat(cached(1)).isEqualTo("old");
  }

  private static void awaitTheEndOfWaitingForACommit() {
    long end = System.currentTimeMillis() + Ticket.COMMIT_MILLIS;
    Rig.soon().until(() -> System.currentTimeMillis() > end);
  }

  @Test
  void anEvictionThatFailsAfterTheCommitIsThrown() {
    Books cutOff = RIG.launch(List.of(), "ringway.servers=127.0.0.1:" + Ports.free()).books();

    assertThatThrownBy(
            () ->
                inTransaction(
                    status -> {
                      assertThat(read(cutOff)).isEqualTo("old");
                      sql.update("update book set title = 'new'");
                      cutOff.evict(1);
                    }))
        .isInstanceOf(CacheUnavailableException.class);
    assertThat(read(here)).isEqualTo("new");
  }
}
