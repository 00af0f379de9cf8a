package dev.ringway.brokers;

import static dev.ringway.brokers.CrashWorker.KEYS;
import static dev.ringway.brokers.CrashWorker.NONE;
import static dev.ringway.brokers.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.QueueStatus;
import dev.ringway.messaging.contract.OutageCases;
import dev.ringway.testkit.Jvm;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Postgres;
import dev.ringway.testkit.RealServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Kills producers, consumers and the broker under load. The full size is 100,000 messages from two
 * producers to two consumers, with six kills; the small one has one process in both roles.
 */
@SharesBroker
@Tag(OutageCases.TAG)
class CrashTest {
  private static final boolean IS_FULL = Boolean.getBoolean("ringway.fullMatrix");
  private static final int PRODUCERS = IS_FULL ? 2 : 1;
  private static final int WAVES = (IS_FULL ? 100_000 : 2_000) / PRODUCERS / KEYS;
  private static final int KILLS = IS_FULL ? 6 : 2;

  private static final String DISTINCT = "select count(distinct (key, wave)) from effects";
  private static final String OUT_OF_ORDER =
      """
      select count(*) from (
        select wave - lag(wave) over (partition by key order by arrival) as step from effects
      ) steps where step <> 1
      """;

  private static Postgres postgres;

  private final String queue = SharedBrokers.newName();
  private final String databaseUrl = postgres.newSchema();
  private final List<RealServer> workers = new ArrayList<>();
  private final List<Path> acknowledged = new ArrayList<>();
  @TempDir Path folder;

  @BeforeAll
  static void startDatabase() {
    postgres = Postgres.start();
  }

  @AfterAll
  static void stopDatabase() {
    if (postgres != null) {
      postgres.close();
    }
  }

  @AfterEach
  void stopWorkers() {
    workers.forEach(RealServer::close);
  }

  @ParameterizedTest
  @EnumSource
  void everyAcknowledgedMessageHasOneEffectInOrder(BrokerKind kind) throws Exception {
    assumeTrue(IS_FULL || kind == BrokerKind.ARTEMIS, "runs with -Dringway.fullMatrix");
    try (BrokerKind.Running broker = SharedBrokers.of(kind);
        Connection database = DriverManager.getConnection(databaseUrl);
        Statement sql = database.createStatement()) {
      sql.execute("create table effects (arrival bigserial, key text, wave bigint)");
      startWorkers(broker.url());

      List<RealServer> victims = new ArrayList<>(workers);
      victims.add(victims.size() / 2, broker.server());
      if (IS_FULL) {
        victims.add(broker.server());
      }
      for (int kill = 0; kill < KILLS; kill++) {
        long stageStart = allow(WAVES * (kill + 1L) / KILLS);
        await().pollInterval(Duration.ofMillis(5)).until(() -> fewestWaves() > stageStart + 1);
        await().until(() -> count(sql, "select coalesce(max(wave), 0) from effects") >= stageStart);
        victims.get(kill % victims.size()).restart();
      }
      await().until(() -> fewestWaves() == WAVES);
      QueueStatus drained = awaitDrained(broker.url(), sql);

      assertThat(count(sql, "select count(*) from effects")).isEqualTo(total());
      assertThat(count(sql, OUT_OF_ORDER)).isZero();
      assertThat(drained.deadLetters()).isZero();
    }
  }

  private void startWorkers(String broker) throws IOException {
    Files.createFile(folder.resolve(CrashWorker.ALLOWED));
    for (int i = 0; i < PRODUCERS; i++) {
      Path file = Files.createFile(folder.resolve("producer" + i));
      acknowledged.add(file);
      if (IS_FULL) {
        startWorker(broker, databaseUrl, NONE);
      }
      startWorker(broker, IS_FULL ? NONE : databaseUrl, file.toString());
    }
  }

  private void startWorker(String broker, String database, String producerFile) {
    int port = Ports.free();
    // A killed consumer's partitions wait for its session to run out.
    String url =
        broker.startsWith("kafka:") && !IS_FULL ? broker + "?session.timeout.ms=4000" : broker;
    ProcessBuilder command =
        Jvm.command(CrashWorker.class.getName(), "" + port, url, queue, database, producerFile);
    workers.add(RealServer.start(command, port));
  }

  /** Lets the producers go on to that many waves, and returns how many they were allowed. */
  private long allow(long waves) throws IOException {
    Path allowed = folder.resolve(CrashWorker.ALLOWED);
    long before = Files.size(allowed);
    Files.write(allowed, new byte[(int) (waves - before)], StandardOpenOption.APPEND);
    return before;
  }

  private long fewestWaves() {
    return acknowledged.stream().mapToLong(file -> file.toFile().length()).min().orElseThrow();
  }

  /** Waits until no repeat is left that could still have an effect. */
  private QueueStatus awaitDrained(String broker, Statement sql) {
    Waits.awaitSlowly().untilAsserted(() -> assertThat(count(sql, DISTINCT)).isEqualTo(total()));
    try (Messaging messaging = Messaging.builder(broker).timeout(Waits.PATIENCE).build()) {
      return Waits.awaitSlowly()
          .until(() -> messaging.admin().status(queue), now -> now.depth() == 0);
    }
  }

  private static long total() {
    return (long) PRODUCERS * WAVES * KEYS;
  }

  private static long count(Statement sql, String query) throws SQLException {
    try (ResultSet row = sql.executeQuery(query)) {
      row.next();
      return row.getLong(1);
    }
  }
}
