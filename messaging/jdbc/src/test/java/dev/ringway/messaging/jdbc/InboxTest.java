package dev.ringway.messaging.jdbc;

import static dev.ringway.messaging.jdbc.Database.effect;
import static dev.ringway.messaging.jdbc.Servers.PATIENCE;
import static dev.ringway.messaging.jdbc.Servers.inThread;
import static dev.ringway.messaging.jdbc.Servers.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.BatchHandler;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageHandler;
import dev.ringway.messaging.ReplyingHandler;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Database.Kind.class)
@ExtendWith(Servers.Shared.class)
class InboxTest {
  @Parameter Database.Kind kind;
  Database database;
  @AutoClose Inbox inbox;
  MessageHandler<String> once;
  BatchHandler<String> onceEach;

  @BeforeEach
  void open(Servers servers) throws SQLException {
    database = Database.create(kind, servers);
    inbox = Inbox.open(database.source());
    once = inbox.once((transaction, message) -> effect(transaction, message.value()));
    onceEach = inbox.onceEach(InboxTest::effects);
  }

  static void effects(Connection transaction, List<Message<String>> batch) throws SQLException {
    for (Message<String> message : batch) {
      effect(transaction, message.value());
    }
  }

  static Message<String> message(String id) {
    return message("orders", id);
  }

  static Message<String> message(String source, String id) {
    return new Message<>(id, null, id, source, Instant.EPOCH, 1, false);
  }

  static List<Message<String>> batch(String... ids) {
    return Stream.of(ids).map(InboxTest::message).toList();
  }

  @Test
  void aMessageHasOneEffectForEachSubscription() throws Exception {
    String id = "'); DROP TABLE effects; --";
    once.handle(message("events/mail", id));
    once.handle(message("events/mail", id));
    once.handle(message("events/search", id));

    assertThat(database.effects()).containsExactly(id, id);
  }

  @Test
  void aFailedAttemptLeavesNoTrace() throws Exception {
    MessageHandler<String> failing =
        inbox.once(
            (transaction, message) -> {
              effect(transaction, "half");
              throw new IOException("no");
            });

    assertThatThrownBy(() -> failing.handle(message("a"))).isInstanceOf(IOException.class);
    once.handle(message("a"));

    assertThat(database.effects()).containsExactly("a");
  }

  @Test
  void aMessageIsNotAcknowledgedIfASwallowedErrorUndidItsEffect() throws Exception {
    MessageHandler<String> careless =
        inbox.once(
            (transaction, message) -> {
              effect(transaction, message.value());
              assertThatThrownBy(() -> Sql.update(transaction, "DELETE FROM nowhere"));
            });

    Throwable failure = catchThrowable(() -> careless.handle(message("a")));

    assertThat(database.effects()).hasSize(failure == null ? 1 : 0);
  }

  @Test
  void aBatchKeepsItsOrderAndLosesItsCopies() throws Exception {
    onceEach.handle(batch("c", "a"));
    onceEach.handle(batch("z", "a", "b", "z"));
    onceEach.handle(batch("b"));

    assertThat(database.effects()).containsExactly("c", "a", "z", "b");
  }

  @Test
  void aSecondConsumerWaitsForTheFirstAndActsOnlyIfThatRollsBack() throws Exception {
    try (Connection commits = database.begin();
        Connection rollsBack = database.begin()) {
      inbox.handleIn(commits, batch("b"), (transaction, fresh) -> effect(transaction, "first b"));
      inbox.handleIn(rollsBack, batch("c"), (transaction, fresh) -> effect(transaction, "lost"));
      Future<?> second = inThread(() -> handled(batch("a", "b", "c")));
      soon().until(this::someoneWaitsForALock);

      commits.commit();
      rollsBack.rollback();

      assertThat(second).succeedsWithin(PATIENCE);
    }
    assertThat(database.effects()).containsExactly("first b", "a", "c");
  }

  private boolean someoneWaitsForALock() throws SQLException {
    return !database
        .column(
            kind == Database.Kind.POSTGRES
                ? "SELECT 1 FROM pg_locks WHERE NOT granted"
                : "SELECT 1 FROM information_schema.sessions WHERE executing_statement LIKE 'INSERT%'")
        .isEmpty();
  }

  private boolean handled(List<Message<String>> batch) throws Exception {
    onceEach.handle(batch);
    return true;
  }

  @Test
  void consumersThatRaceOverTheSameMessagesInAnyOrderHaveOneEffectEach() throws Exception {
    List<String> ids = IntStream.range(0, 120).mapToObj(i -> "m" + i).toList();
    List<Future<?>> consumers = new ArrayList<>();
    for (int seed = 0; seed < 4; seed++) {
      Random random = new Random(seed);
      consumers.add(
          inThread(
              () -> {
                for (int from = 0; from < ids.size(); from += 10) {
                  List<String> some = new ArrayList<>(ids.subList(from, from + 10));
                  Collections.shuffle(some, random);
                  onceEach.handle(batch(some.toArray(String[]::new)));
                }
                return true;
              }));
    }

    consumers.forEach(consumer -> assertThat(consumer).succeedsWithin(PATIENCE));
    assertThat(database.effects()).containsExactlyInAnyOrderElementsOf(ids);
  }

  @Test
  void aCopyOfARequestGetsTheFirstResult() throws Exception {
    ReplyingHandler<String, String> replier =
        inbox.onceReplying(
            Codecs.text(),
            (transaction, message) -> {
              effect(transaction, message.value());
              return "order " + Sql.query(transaction, "SELECT n FROM effects", row -> 1).size();
            });

    assertThat(replier.handle(message("a"))).isEqualTo("order 1");
    assertThat(replier.handle(message("b"))).isEqualTo("order 2");
    assertThat(replier.handle(message("a"))).isEqualTo("order 1");
    assertThat(database.effects()).containsExactly("a", "b");
  }

  @Test
  void aConnectionOutsideATransactionIsRefused() throws Exception {
    try (Connection plain = database.source().getConnection()) {
      assertThatThrownBy(() -> inbox.handleIn(plain, batch("a"), InboxTest::effects))
          .hasMessageContaining("auto-commit off");
    }
  }

  @Test
  void idsPastTheRetentionAreDeletedAndNoOthers() throws Exception {
    onceEach.handle(batch("old", "recent"));
    String back =
        "UPDATE ringway_inbox SET recorded_at = recorded_at - INTERVAL '%d' DAY WHERE message_id = '%s'";
    database.run(back.formatted(15, "old"));
    database.run(back.formatted(13, "recent"));

    try (Inbox another = Inbox.open(database.source())) {
      soon()
          .untilAsserted(
              () ->
                  assertThat(database.column("SELECT message_id FROM ringway_inbox"))
                      .containsExactly("recent"));
    }
  }

  @Test
  void tablesOfALaterReleaseAreLeftAlone() throws Exception {
    database.run("UPDATE ringway_schema SET version = 2");

    assertThatThrownBy(() -> Inbox.open(database.source()))
        .hasMessageContaining("have version 2, and this release reads version 1");
  }

  @Test
  void processesThatStartTogetherAllGetTheirTables(Servers servers) throws Exception {
    Database empty = Database.create(kind, servers);
    List<Future<Boolean>> starts = new ArrayList<>();
    for (String feature : List.of("inbox", "outbox", "inbox", "outbox", "key_versions", "outbox")) {
      starts.add(
          inThread(
              () -> {
                new Schema(feature).install(empty.source());
                return true;
              }));
    }

    starts.forEach(start -> assertThat(start).succeedsWithin(PATIENCE));
    assertThat(empty.column("SELECT feature FROM ringway_schema")).hasSize(3);
  }

  @Test
  void theScriptsServeAsMigrations(Servers servers) throws Exception {
    Database migrated = Database.create(kind, servers);
    migrated.run(Inbox.schema() + Outbox.schema() + KeyVersions.schema());

    try (Inbox own = Inbox.open(migrated.source())) {
      own.onceEach(InboxTest::effects).handle(batch("a"));
    }
    assertThat(migrated.effects()).containsExactly("a");
  }

  @Test
  void onlyAHigherVersionOfAKeyIsWritten() throws Exception {
    try (KeyVersions versions = KeyVersions.open(database.source(), Duration.ofDays(1))) {
      List<Object> written = new ArrayList<>();
      versions.advance("users", Map.of("a", 5L), (transaction, keys) -> written.addAll(keys));
      versions.advance("users", Map.of("a", 5L, "b", 1L), (it, keys) -> written.addAll(keys));
      versions.advance("users", Map.of("a", 4L, "b", 2L), (it, keys) -> written.addAll(keys));
      versions.advance("books", Map.of("a", 1L), (transaction, keys) -> written.addAll(keys));

      assertThat(written).containsExactly("a", "b", "b", "a");
    }
  }
}
