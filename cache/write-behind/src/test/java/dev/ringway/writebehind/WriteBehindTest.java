package dev.ringway.writebehind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.client.CacheException;
import dev.ringway.client.LoadingCache;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.SourceFailedException;
import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.Messaging;
import dev.ringway.testkit.Manual;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.ScratchFolder;
import dev.ringway.testkit.Wire;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** On real memcached, embedded Artemis and H2. Each client stands for a process. */
class WriteBehindTest {
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final Duration BRIEFLY = Duration.ofMillis(200);
  private static final Codec<Long> IDS =
      Codec.of(
          id -> Codecs.text().encode("" + id), bytes -> Long.valueOf(Codecs.text().decode(bytes)));
  private static final int RACING_WRITES = Boolean.getBoolean("ringway.fullMatrix") ? 3000 : 40;

  private static final Deque<AutoCloseable> shared = new ArrayDeque<>();
  private static RealServer memcached;
  private static Messaging messaging;
  private static RingwayClient client;
  private static RingwayClient otherClient;

  private final Deque<AutoCloseable> open = new ArrayDeque<>();
  private String name = "c" + UUID.randomUUID();
  private Table table;

  @BeforeAll
  static void startServers() {
    memcached = closing(shared, RealServer.memcached());
    String url = "embedded:" + closing(shared, ScratchFolder.create()).path();
    client = closing(shared, connect());
    otherClient = closing(shared, connect());
    messaging = closing(shared, Messaging.builder(url).timeout(PATIENCE).build());
  }

  private static RingwayClient connect() {
    RingwayClient own =
        RingwayClient.builder().memcached(memcached.address()).timeout(PATIENCE).connect();
    soon().until(() -> own.health().isWhole());
    return own;
  }

  @BeforeEach
  void createTable() throws SQLException {
    table = new Table();
    table.run("INSERT INTO names VALUES (1, 'old'), (2, 'old'), (3, 'old')");
  }

  @AfterEach
  void stop() throws Exception {
    closeAll(open);
  }

  @AfterAll
  static void stopServers() throws Exception {
    closeAll(shared);
  }

  private static <T extends AutoCloseable> T closing(Deque<AutoCloseable> list, T thing) {
    list.push(thing);
    return thing;
  }

  private static void closeAll(Deque<AutoCloseable> list) throws Exception {
    while (!list.isEmpty()) {
      list.pop().close();
    }
  }

  private static ConditionFactory soon() {
    return Awaitility.await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(25))
        .atMost(PATIENCE);
  }

  private WriteBehindBuilder<Long, String> builder(RingwayClient process) {
    return WriteBehind.builder(process, messaging, name, IDS, Codecs.text())
        .cache(settings -> settings.loadTimeout(PATIENCE.multipliedBy(2)).lease(PATIENCE))
        .batches(500, Duration.ofMillis(5))
        .flushTimeout(PATIENCE);
  }

  /** Returns once all ledgers are complete. */
  private LoadingCache<Long, String> draining(
      UnaryOperator<WriteBehindBuilder<Long, String>> settings) throws SQLException {
    WriteBehindBuilder<Long, String> builder = settings.apply(builder(client));
    WriteBehind<Long, String> behind =
        closing(open, builder.build(table::find, table.source, table::save));
    soon().until(() -> handled() >= Key.BUCKETS);
    return behind.cache();
  }

  private long handled() {
    return messaging.stats().stream()
        .filter(it -> it.name().startsWith(name))
        .mapToLong(it -> it.handled())
        .sum();
  }

  private void awaitDrained() {
    soon().until(() -> messaging.admin().status(name + "-writes").depth() == 0);
  }

  private static void onServer(String command) {
    try (Wire wire = Wire.to(memcached.port())) {
      assertThat(wire.ask(command + "\r\n")).matches("(OK|DELETED|NOT_FOUND)\r\n");
    }
  }

  private void evict(long id) {
    onServer("delete rw/%s/%d".formatted(name, id));
  }

  private void sendRaw(long id, Instant writtenAt, String value) {
    Key key = Key.of(IDS.encode(id));
    Command write =
        new Command.Write(key, Ledger.versionAt(writtenAt), Codecs.text().encode(value));
    messaging.queue(name + "-writes", Command.CODEC).send("" + key.bucket(), write).join();
  }

  @Test
  void writesAreReadableAtOnceAndOnlyTheLastOfEachKeyIsStored() throws Exception {
    LoadingCache<Long, String> writer = builder(client).buildWithoutDrainer(table::find).cache();
    LoadingCache<Long, String> reader =
        builder(otherClient).buildWithoutDrainer(table::find).cache();
    for (int i = 1; i <= 20; i++) {
      writer.put(1L, "v" + i);
      assertThat(reader.get(1L)).isEqualTo("v" + i);
    }
    writer.put(2L, null);
    assertThat(reader.get(2L)).isNull();
    assertThat(List.of(table.find(1), table.find(2))).containsOnly("old");

    draining(it -> it.batches(10_000, Duration.ofSeconds(1)));
    awaitDrained();

    assertThat(table.find(1)).isEqualTo("v20");
    assertThat(table.find(2)).isNull();
    assertThat(table.batches).hasSizeLessThan(10);
    assertThat(reader.getIfPresent(1L)).as("still cached").isEqualTo("v20");
  }

  @Test
  void aValueThatIsLostBeforeItIsStoredIsWaitedForAndNeverReplacedByTheOldRow() throws Exception {
    LoadingCache<Long, String> cache = draining(it -> it);
    LoadingCache<Long, String> hasty =
        builder(otherClient).flushTimeout(BRIEFLY).buildWithoutDrainer(table::find).cache();
    table.takesWrites = false;
    cache.put(1L, "new");
    cache.put(2L, null);

    evict(1);
    assertThatThrownBy(() -> hasty.get(1L))
        .isInstanceOf(SourceFailedException.class)
        .hasMessageContaining("did not drain within 200 ms");
    assertThatThrownBy(() -> hasty.get(1L, table::find)).isInstanceOf(SourceFailedException.class);
    assertThat(hasty.get(3L)).as("a key with no write waits for nothing").isEqualTo("old");

    onServer("flush_all");
    assertThatThrownBy(() -> hasty.get(2L)).isInstanceOf(SourceFailedException.class);
    var waiting = cache.getAllAsync(List.of(1L, 2L));
    table.takesWrites = true;

    assertThat(waiting).succeedsWithin(PATIENCE).isEqualTo(Map.of(1L, "new"));
  }

  @Test
  void aFailedServerNeitherLosesAWriteNorBringsTheOldRowBack() throws Exception {
    LoadingCache<Long, String> cache = draining(it -> it);
    table.takesWrites = false;
    cache.put(1L, "new");

    memcached.kill();
    try {
      var waiting = cache.getAsync(1L);
      assertThatThrownBy(() -> cache.put(2L, "refused")).isInstanceOf(CacheException.class);
      table.takesWrites = true;
      assertThat(waiting).succeedsWithin(PATIENCE).isEqualTo("new");
    } finally {
      memcached.restart();
      soon().until(() -> client.health().isWhole() && otherClient.health().isWhole());
    }
    assertThat(cache.getAll(List.of(1L, 2L))).isEqualTo(Map.of(1L, "new", 2L, "old"));
  }

  @Test
  void aDatabaseThatIsDownFailsNoPutAndMakesNoDeadLetter() throws Exception {
    draining(it -> it.attempts(1));
    LoadingCache<Long, String> cache =
        builder(otherClient)
            .cache(settings -> settings.circuitBreaker(1, PATIENCE))
            .buildWithoutDrainer(
                id -> {
                  throw new SQLException("down");
                })
            .cache();
    table.takesWrites = false;
    assertThatThrownBy(() -> cache.get(3L)).isInstanceOf(SourceFailedException.class);

    cache.put(1L, "new");
    soon().until(() -> table.refusals.get() >= 3);
    table.takesWrites = true;
    awaitDrained();

    assertThat(table.find(1)).isEqualTo("new");
  }

  @Test
  void aRefusedWriteIsUndoneAndItsReplayCountsOnlyIfNoneHasFollowed() throws Exception {
    LoadingCache<Long, String> cache = draining(it -> it.attempts(1));
    String tooLong = "x".repeat(30);
    cache.putAll(Map.of(1L, tooLong, 2L, tooLong, 3L, tooLong));
    soon().until(() -> messaging.admin().status(name + "-writes").deadLetters() == 3);
    assertThat(cache.get(1L)).isEqualTo("old");
    cache.put(2L, "newer");
    cache.put(3L, null);
    awaitDrained();

    table.run("ALTER TABLE names ALTER name VARCHAR(50)");
    assertThat(messaging.admin().replay(name + "-writes")).isEqualTo(3);
    awaitDrained();

    assertThat(cache.getAll(List.of(1L, 2L, 3L))).isEqualTo(Map.of(1L, tooLong, 2L, "newer"));
    assertThat(table.find(2)).isEqualTo("newer");
    assertThat(table.find(3)).isNull();
  }

  @Test
  void theWriteOfAProcessThatDiedReplacesTheCachedRowUnlessItIsTooOldToJudge() throws Exception {
    LoadingCache<Long, String> cache = draining(it -> it);
    assertThat(cache.get(1L)).isEqualTo("old");

    sendRaw(1, Instant.now(), "of the dead");
    sendRaw(2, Instant.now().minus(Duration.ofDays(31)), "ancient");
    awaitDrained();

    assertThat(cache.getAll(List.of(1L, 2L))).isEqualTo(Map.of(1L, "of the dead", 2L, "old"));
    assertThat(messaging.admin().deadLetters(name + "-writes", 5))
        .singleElement()
        .satisfies(letter -> assertThat(letter.cause()).contains("more than 30 days old"));
  }

  @Test
  void theLaterWriteWinsThoughItsClockIsBehind() throws Exception {
    LoadingCache<Long, String> cache = draining(it -> it);
    Clock fast = Clock.offset(Clock.systemUTC(), Duration.ofHours(1));
    builder(otherClient).clock(fast).buildWithoutDrainer(table::find).cache().put(1L, "first");
    cache.put(1L, "second");
    awaitDrained();

    assertThat(table.find(1)).isEqualTo("second");
  }

  @Test
  void theLaterWriteWinsThoughTheLedgerThatKnewOfAFastClockIsLost() throws Exception {
    LoadingCache<Long, String> cache = draining(it -> it);
    Clock fast = Clock.offset(Clock.systemUTC(), Duration.ofHours(1));
    LoadingCache<Long, String> early =
        builder(otherClient).clock(fast).buildWithoutDrainer(table::find).cache();
    early.put(1L, "stored before");
    awaitDrained();
    table.takesWrites = false;
    early.put(2L, "still queued");

    onServer("flush_all");
    cache.put(1L, "later");
    cache.put(2L, "later");
    table.takesWrites = true;
    awaitDrained();
    sendRaw(2, fast.instant().minusSeconds(3000), "a late copy");
    awaitDrained();

    assertThat(List.of(table.find(1), table.find(2))).containsOnly("later");
    assertThat(cache.getAll(List.of(1L, 2L))).isEqualTo(Map.of(1L, "later", 2L, "later"));
  }

  /** Keys 10 to 13 have one writer each, which counts. All write key 1, and all lose entries. */
  @Test
  void racingProcessesNeverReadAReplacedValueAndLeaveCacheAndDatabaseAgreeing() throws Exception {
    LoadingCache<Long, String> one = draining(it -> it.concurrency(2));
    LoadingCache<Long, String> two =
        closing(open, builder(otherClient).build(table::find, table.source, table::save)).cache();
    AtomicIntegerArray acknowledged = new AtomicIntegerArray(4);
    List<FutureTask<?>> writers = new ArrayList<>();
    for (int i = 0; i < acknowledged.length(); i++) {
      int own = i;
      writers.add(new FutureTask<>(() -> race(own % 2 == 0 ? one : two, own, acknowledged), true));
      new Thread(writers.get(i)).start();
    }
    writers.forEach(writer -> assertThat(writer).succeedsWithin(Duration.ofMinutes(4)));
    awaitDrained();

    for (long id : List.of(1L, 10L, 11L, 12L, 13L)) {
      assertThat(one.get(id)).isEqualTo(table.find(id));
    }
    assertThat(table.find(10)).isEqualTo("" + RACING_WRITES);
  }

  private void race(LoadingCache<Long, String> cache, int own, AtomicIntegerArray acknowledged) {
    Random random = new Random(own);
    for (int n = 1; n <= RACING_WRITES; n++) {
      cache.put(10L + own, "" + n);
      acknowledged.set(own, n);
      cache.put(1L, random.nextInt(5) == 0 ? null : own + ":" + n);
      int other = random.nextInt(acknowledged.length());
      long id = 10L + other;
      if (random.nextInt(3) == 0) {
        evict(id);
      }
      if (random.nextInt(8) == 0) {
        onServer("delete rw/%s-ledgers/%d".formatted(name, Key.of(IDS.encode(id)).bucket()));
      }
      int least = acknowledged.get(other);
      String read = cache.get(id);
      assertThat(read == null ? 0 : Integer.parseInt(read)).isGreaterThanOrEqualTo(least);
    }
  }

  @Test
  void theManualsExampleRuns() throws Exception {
    this.name = "names";
    DataSource dataSource = table.source;

    WriteBehind<Long, String> behind =
        WriteBehind.builder(client, messaging, "names", Codecs.json(Long.class), Codecs.text())
            .cache(settings -> settings.expireAfterWrite(Duration.ofHours(1)))
            .rate(2_000) // writes a second
            .build(
                table::find,
                dataSource,
                (transaction, changes) -> table.save(transaction, changes));

    LoadingCache<Long, String> names = behind.cache();
    names.put(42L, "new name");
    names.put(7L, null); // deletes
    String name = names.get(42L);

    open.push(behind);
    awaitDrained();
    assertThat(table.find(42)).isEqualTo(name).isEqualTo("new name");
    assertThat(Manual.page("write-behind.md").javaMissingFrom(WriteBehindTest.class)).isEmpty();
  }
}
