package dev.ringway.messaging.jdbc;

import static dev.ringway.messaging.jdbc.Servers.PATIENCE;
import static dev.ringway.messaging.jdbc.Servers.inThread;
import static dev.ringway.messaging.jdbc.Servers.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.BrokerFullException;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageTooLargeException;
import dev.ringway.messaging.Messaging;
import dev.ringway.testkit.FaultProxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Database.Kind.class)
@ExtendWith(Servers.Shared.class)
class OutboxTest {
  private static final Duration NEVER_RUNS_OUT = Duration.ofMinutes(30);

  private final Deque<AutoCloseable> open = new ArrayDeque<>();
  private final List<Message<String>> received = new CopyOnWriteArrayList<>();
  private final String queue = "q" + UUID.randomUUID();

  @Parameter Database.Kind kind;
  private Servers servers;
  private Messaging messaging;
  private Database database;
  private Outbox writer;
  private OutboxTarget<String> events;

  @BeforeEach
  void start(Servers shared) throws SQLException {
    servers = shared;
    messaging = servers.messaging();
    database = Database.create(kind, servers);
    writer = Outbox.builder(database.source(), messaging).withoutRelay().open();
    events = writer.queue(queue, Codecs.text());
    closing(messaging.queue(queue, Codecs.text()).consume(received::add));
  }

  @AfterEach
  void stop() throws Exception {
    while (!open.isEmpty()) {
      open.pop().close();
    }
  }

  private <T extends AutoCloseable> T closing(T thing) {
    open.push(thing);
    return thing;
  }

  private Outbox relay(Messaging through, Duration claim) throws SQLException {
    Outbox.Builder builder = Outbox.builder(database.source(), through);
    return closing(builder.claim(claim).pollInterval(Duration.ofMillis(30)).open());
  }

  private String commit(String key, String value) throws SQLException {
    return Sql.inTransaction(database.source(), transaction -> events.add(transaction, key, value));
  }

  private List<String> values() {
    return received.stream().map(Message::value).toList();
  }

  private void awaitValues(String... expected) {
    soon().until(() -> received.size() >= expected.length);
    assertThat(values()).containsExactly(expected);
  }

  /** Returns once a relay is stuck in sending the event "slow". */
  private FaultProxy slowRelay(Duration claim) throws SQLException {
    FaultProxy proxy = closing(FaultProxy.to(servers.brokerPort()));
    relay(
        closing(Messaging.builder("artemis://" + proxy.address()).timeout(PATIENCE).build()),
        claim);
    open.push(proxy::release);
    proxy.holdRequestsFrom("slow");
    commit("a", "slow");
    proxy.awaitHeld();
    return proxy;
  }

  @Test
  void anEventIsSentIfAndOnlyIfItsTransactionCommits() throws Exception {
    relay(messaging, NEVER_RUNS_OUT);
    try (Connection late = database.begin();
        Connection undone = database.begin()) {
      String id = events.add(late, "k", "begun first, committed last");
      events.add(undone, "k", "rolled back");
      undone.rollback();
      commit("k", "committed first");
      awaitValues("committed first");

      late.commit();

      awaitValues("committed first", "begun first, committed last");
      assertThat(received.get(1).id()).isEqualTo(id);
    }
    soon().until(() -> writer.backlog().messages() == 0);
  }

  @Test
  void severalRelaysSendEachEventOnceAndKeepTheOrderOfEachKey() throws Exception {
    List<String> numbers = IntStream.range(0, 15).mapToObj(Integer::toString).toList();
    List<String> keys = List.of("a", "b", "c", "i", "j");
    List<Future<?>> producers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      relay(messaging, NEVER_RUNS_OUT);
    }
    for (String key : keys) {
      producers.add(
          inThread(
              () -> {
                for (String number : numbers) {
                  commit(key, number);
                }
                return true;
              }));
    }
    producers.forEach(producer -> assertThat(producer).succeedsWithin(PATIENCE));
    soon().until(() -> writer.backlog().messages() == 0 && received.size() >= 75);

    for (String key : keys) {
      assertThat(received.stream().filter(it -> key.equals(it.key())).map(Message::value))
          .containsExactlyElementsOf(numbers);
    }
  }

  @Test
  void anEventThatOneRelaySendsSlowlyIsTakenOverOnlyWhenTheClaimRunsOut() throws Exception {
    FaultProxy stuck = slowRelay(NEVER_RUNS_OUT);
    commit("a", "behind it");
    relay(messaging, NEVER_RUNS_OUT);
    commit("b", "of another shard");
    awaitValues("of another shard");
    commit("b", "and once more");
    awaitValues("of another shard", "and once more");

    database.run("UPDATE ringway_outbox_claims SET expires_at = expires_at - INTERVAL '1' HOUR");
    awaitValues("of another shard", "and once more", "slow", "behind it");

    stuck.release();
    soon().until(() -> received.size() == 5);
    assertThat(received.get(4).id()).as("the late copy").isEqualTo(received.get(2).id());
  }

  @Test
  void aRelayRenewsItsClaimForAsLongAsItSends() throws Exception {
    slowRelay(Duration.ofMillis(300));
    Set<String> ends = new HashSet<>();

    soon()
        .until(
            () -> {
              ends.addAll(
                  database.column(
                      "SELECT expires_at FROM ringway_outbox_claims WHERE holder <> ''"));
              return ends.size() >= 5;
            });

    assertThat(received).isEmpty();
  }

  @Test
  void theEventsOfARelayThatDiedAreSentByAnother() throws Exception {
    commit("a", "orphan");
    Claims ofTheDead = new Claims(Duration.ofMillis(200));
    int shard = Sql.inTransaction(database.source(), Claims::withWork).get(0);
    boolean isTaken = Sql.inTransaction(database.source(), it -> ofTheDead.take(it, shard));
    assertThat(isTaken).isTrue();

    relay(messaging, NEVER_RUNS_OUT);

    awaitValues("orphan");
  }

  @Test
  void anEventThatCannotBeSentHoldsUpItsKeyAndNoOther() throws Exception {
    String large = "x".repeat(2000);
    commit("a", large);
    commit("a", "behind it");
    commit("i", "of the same shard");
    String url = "artemis://127.0.0.1:" + servers.brokerPort();
    relay(
        closing(Messaging.builder(url).timeout(PATIENCE).maxMessageBytes(1000).build()),
        NEVER_RUNS_OUT);
    soon()
        .until(() -> !database.column("SELECT 1 FROM ringway_outbox WHERE failures > 1").isEmpty());
    awaitValues("of the same shard");

    open.pop().close();
    relay(messaging, NEVER_RUNS_OUT);

    awaitValues("of the same shard", large, "behind it");
  }

  /** Each such round takes a whole timeout, so trying key after key would starve all others. */
  @Test
  void aQueueThatTakesNothingIsLeftAloneWithAllItsKeysUntilItsRetry() throws Exception {
    OutboxTarget<String> stuck = writer.queue(queue + "-stuck", Codecs.text());
    Sql.inTransaction(database.source(), it -> stuck.add(it, "a", "refused"));
    FaultProxy silent = closing(FaultProxy.to(servers.brokerPort()));
    silent.holdRequestsFrom("refused");
    open.push(silent::release);
    String url = "artemis://" + silent.address();
    relay(closing(Messaging.builder(url).timeout(Duration.ofMillis(100)).build()), NEVER_RUNS_OUT);
    soon()
        .until(() -> !database.column("SELECT 1 FROM ringway_outbox WHERE failures > 0").isEmpty());
    open.pop().close();
    database.run(
        "UPDATE ringway_outbox SET destination_retry_at = destination_retry_at + INTERVAL '1' HOUR");

    Sql.inTransaction(database.source(), it -> stuck.add(it, "i", "of another key"));
    commit("i", "of another queue");
    relay(messaging, NEVER_RUNS_OUT);
    awaitValues("of another queue");
    soon().until(() -> writer.backlog().messages() < 3);
    assertThat(writer.backlog().messages()).isEqualTo(2);

    database.run("UPDATE ringway_outbox SET destination_retry_at = CURRENT_TIMESTAMP");
    soon().until(() -> writer.backlog().messages() == 0);
  }

  @Test
  void whatCouldNeverBeSentIsRefusedInsideTheTransaction() throws Exception {
    assertThatThrownBy(() -> commit("k", "x".repeat(1_000_001)))
        .isInstanceOf(MessageTooLargeException.class);
    assertThatThrownBy(() -> commit("k".repeat(1025), "v")).hasMessageContaining("1 to 1024");
    try (Connection plain = database.source().getConnection()) {
      assertThatThrownBy(() -> events.add(plain, "v")).hasMessageContaining("auto-commit off");
    }
    assertThat(writer.backlog()).isEqualTo(new Outbox.Backlog(0, Duration.ZERO));
  }

  @Test
  void aFullOutboxRefusesMore() throws Exception {
    commit("k", "one");
    commit(null, "two");
    Outbox small = Outbox.builder(database.source(), messaging).withoutRelay().maxBacklog(2).open();
    events = small.queue(queue, Codecs.text());

    assertThatThrownBy(() -> commit("k", "three"))
        .isInstanceOf(BrokerFullException.class)
        .hasMessageContaining("2 messages wait in the outbox");
  }
}
