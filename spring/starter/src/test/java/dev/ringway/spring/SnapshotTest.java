package dev.ringway.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.spring.Books.Form;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.cache.Cache;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Misses in transactions that read from a snapshot, on an H2 whose default is MySQL's. */
class SnapshotTest {
  @AutoClose static final Rig RIG = new Rig();
  static final DataSource DATABASE =
      new DriverManagerDataSource(
          "jdbc:h2:mem:snapshots;DB_CLOSE_DELAY=-1;INIT=SET SESSION CHARACTERISTICS"
              + " AS TRANSACTION ISOLATION LEVEL REPEATABLE READ");
  static final JdbcTemplate SQL = new JdbcTemplate(DATABASE);
  static Rig.Instance instance;
  static Cache cache;

  static class Manager {
    @Bean
    DataSourceTransactionManager transactionManager() {
      return new DataSourceTransactionManager(DATABASE);
    }
  }

  @BeforeAll
  static void start() {
    instance = RIG.start(List.of(Manager.class), "ringway.embedded=true");
    cache = instance.cache("books");
    SQL.execute("create table book (title varchar); insert into book values ('')");
    RIG.own(() -> SQL.execute("drop table book"));
  }

  @BeforeEach
  void beginEmpty() {
    RIG.source.reset();
    cache.clear();
    SQL.update("update book set title = 'old'");
  }

  static TransactionTemplate transaction() {
    return new TransactionTemplate(instance.context().getBean(DataSourceTransactionManager.class));
  }

  static String row() {
    return SQL.queryForObject("select title from book", String.class);
  }

  static String read(boolean sync) {
    return sync ? cache.get(1L, SnapshotTest::row) : instance.books().around(1, SnapshotTest::row);
  }

  @ParameterizedTest
  @CsvSource({"false,false,false", "true,false,true", "false,true,true", "true,true,false"})
  void aRowThatIsOlderThanAnEvictionIsNotCached(boolean sync, boolean declared, boolean readOnly) {
    TransactionTemplate transaction = transaction();
    transaction.setReadOnly(readOnly);
    if (declared) {
      transaction.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
    }
    transaction.executeWithoutResult(
        status -> {
          row();
          Rig.resultOf(
              Rig.inThread(
                  () -> {
                    SQL.update("update book set title = 'new'");
                    return cache.evictIfPresent(1L);
                  }));
          assertThat(List.of(read(sync), read(sync))).containsOnly("old");
        });
    assertThat(read(sync)).isEqualTo("new");
  }

  @ParameterizedTest
  @EnumSource
  void theSecondTransactionThatMissesStoresItsResult(Form form) {
    RIG.source.titles.put(1L, "old");
    for (int i = 0; i < 4; i++) {
      transaction().executeWithoutResult(status -> form.read(instance.books(), 1));
    }
    assertThat(RIG.source.reads).hasValue(2);
  }
}
