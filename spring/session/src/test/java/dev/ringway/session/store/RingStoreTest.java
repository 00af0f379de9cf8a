package dev.ringway.session.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.client.RingwayClient;
import dev.ringway.session.rig.Log;
import dev.ringway.session.rig.Rig;
import dev.ringway.testkit.FaultProxy;
import dev.ringway.testkit.Wire;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RingStoreTest {
  private static final Pattern KEY = Pattern.compile("rw-pinned/session\\.shop/[\\w-]+");
  private static final int YEAR = 365 * 24 * 3600;

  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  abstract static class OnServer extends StoreContract {
    final Rig rig = new Rig();
    final Rig.Backend backend;
    final List<String> sent = new CopyOnWriteArrayList<>();
    int port;
    RingwayClient client;
    private RingStore store;
    private RingStore otherStore;

    OnServer(Rig.Backend backend) {
      this.backend = backend;
    }

    @BeforeAll
    void start() {
      port = rig.server(backend);
      FaultProxy proxy = rig.own(FaultProxy.to(port));
      proxy.holdRequestsIf(bytes -> !sent.add(bytes));
      client = rig.client(backend, proxy.port());
      store = new RingStore(client, "shop", HALF_AN_HOUR);
      otherStore = new RingStore(rig.client(backend, port), "shop", HALF_AN_HOUR);
    }

    @AfterAll
    void stop() throws Exception {
      rig.close();
    }

    @Override
    SessionStore store() {
      return store;
    }

    @Override
    SessionStore otherStore() {
      return otherStore;
    }

    /** Returns the writes to the socket that name a session. */
    private List<String> sentDuring(Runnable work) {
      sent.clear();
      work.run();
      return sent.stream().filter(KEY.asPredicate()).toList();
    }

    private String keyOf(String id) {
      return KEY.matcher(sentDuring(() -> store.load(id)).get(0))
          .results()
          .findFirst()
          .orElseThrow()
          .group();
    }

    private String ask(String inMemcached, String... inResp) {
      try (Wire wire = Wire.to(port)) {
        return backend == Rig.Backend.MEMCACHED
            ? wire.ask(inMemcached + "\r\n")
            : wire.call(inResp);
      }
    }

    private int secondsLeft(String key) {
      return Integer.parseInt(ask("mg " + key + " t", "TTL", key).replaceAll("[^0-9]", ""));
    }

    @ParameterizedTest
    @ValueSource(ints = {HALF_AN_HOUR, 600, YEAR})
    void oneRoundTripReadsASessionAndRestartsItsTimeout(int timeout) {
      String id = created(new StoredSession(1, timeout, Map.of()));
      String key = keyOf(id);
      ask("touch " + key + " 100", "EXPIRE", key, "100");

      assertThat(sentDuring(() -> assertThat(store.load(id)).isNotNull())).hasSize(1);
      assertThat(secondsLeft(key)).isBetween(timeout - 60, timeout + 2);

      assertThat(otherStore.load(id)).isNotNull();
      assertThat(secondsLeft(key)).isBetween(timeout - 60, timeout + 2);
      assertThat(key).doesNotContain(id);
    }

    @Test
    void aRequestInFlightDoesNotUndoANewTimeout() {
      String id = created(sessionWith("a", "1"));
      String key = keyOf(id);
      StoredSession seen = store.load(id);

      otherStore.update(id, seen, new SessionChanges(Map.of(), Set.of(), YEAR));
      store.update(id, seen, writing("a", "2"));

      assertThat(secondsLeft(key)).isGreaterThan(YEAR - 60);
    }

    @Test
    void onlyTheChangeIsWrittenAndOldValuesDoNotPileUp() {
      String id = created(sessionWith("large", "x".repeat(2000)));
      StoredSession seen = store.load(id);

      assertThat(sentDuring(() -> store.update(id, seen, writing("small", "changed"))))
          .singleElement()
          .asString()
          .contains("changed")
          .doesNotContain("xxxx");

      for (int i = 0; i < 30; i++) {
        store.update(id, store.load(id), writing("small", "y".repeat(500)));
      }
      assertThat(store.load(id).source()).hasSizeLessThan(5000);
    }

    @Test
    void aWriteAfterALogoutLeavesNothingOnTheServer() {
      String id = created(sessionWith("a", "1"));
      String key = keyOf(id);
      StoredSession seen = store.load(id);

      otherStore.delete(id);
      store.update(id, seen, writing("a", "2"));

      assertThat(ask("mg " + key, "EXISTS", key).strip()).isIn("EN", ":0");
    }

    @Test
    void anotherApplicationDoesNotSeeTheSession() {
      assertThat(new RingStore(client, "admin", HALF_AN_HOUR).load(created(sessionWith("a", "1"))))
          .isNull();
    }

    @Test
    void aServerThatWouldEvictSessionsIsNamedInAWarning() {
      boolean isMemcached = backend == Rig.Backend.MEMCACHED;
      int safe = isMemcached ? rig.server(backend, "-M") : port;
      assertThat(rig.client(backend, safe).records("any").findEvictingServers().join()).isEmpty();
      if (backend != Rig.Backend.NODES) {
        int evicting =
            isMemcached
                ? port
                : rig.server(backend, "--maxmemory", "64mb", "--maxmemory-policy", "volatile-lru");
        try (Log log = new Log()) {
          new RingStore(rig.client(backend, safe, evicting), "shop", HALF_AN_HOUR).load(newId());
          Rig.soon().until(() -> log.text().contains(":" + evicting + " evicts live sessions"));
        }
      }
    }
  }

  @Nested
  class OnNode extends OnServer {
    OnNode() {
      super(Rig.Backend.NODES);
    }
  }

  @Nested
  class OnMemcached extends OnServer {
    OnMemcached() {
      super(Rig.Backend.MEMCACHED);
    }
  }

  @Nested
  class OnRedis extends OnServer {
    OnRedis() {
      super(Rig.Backend.REDIS);
    }
  }

  @Nested
  class OnValkey extends OnServer {
    OnValkey() {
      super(Rig.Backend.VALKEY);
    }
  }
}
