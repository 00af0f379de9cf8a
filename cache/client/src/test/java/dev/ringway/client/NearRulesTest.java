package dev.ringway.client;

import static dev.ringway.client.Rig.soon;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ringway.pool.Backend;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** When a reply becomes a copy and when that ends. The test plays the servers; none is dialled. */
class NearRulesTest {
  private static final Duration LEASE = ofSeconds(10);
  private static final List<Server> SERVERS = List.of(new Server("127.0.0.1", 1, 1, null));
  private static final RingState RING =
      RingState.first(new Cluster("test", false, LEASE), Ring.of(Placement.DEFAULT, SERVERS));
  private static final NearCache.Settings SETTINGS = new NearCache.Settings(100, ofHours(1));
  private static final ServerKeys NAMES = ServerKeys.ofCache("c");
  private static final byte[] KEY = NAMES.of("k");
  private static final byte[] GENERATION = NAMES.ofGeneration(0);
  private static final Cached<String> HIT = new Cached<>("v");

  private final Pool pool =
      new Pool(
          new PoolSettings(
              "main",
              Backend.MEMCACHED,
              Placement.DEFAULT,
              SERVERS,
              PoolSettings.Data.CACHE,
              Rig.PATIENT,
              0,
              false,
              false,
              false,
              PoolAccess.OPEN),
          RING);
  private final NearCaches caches = new NearCaches(pool);
  private final NearCopies<String, String> near = caches.open("c", SETTINGS);

  @AfterEach
  void close() {
    caches.close();
  }

  private void renewLease(Duration left) {
    pool.membership().renewByCoordinator(RING, System.nanoTime() - LEASE.minus(left).toNanos());
  }

  private static void reply(NearCopies<String, String> to, Object ticket) {
    to.readFound(ticket, HIT, GENERATION, System.currentTimeMillis() + ofHours(1).toMillis());
  }

  private void awaitCopy(Duration leaseLeft) {
    soon()
        .until(
            () -> {
              renewLease(leaseLeft);
              Object ticket = near.readBegins("k", KEY);
              if (ticket != null) {
                reply(near, ticket);
              }
              return near.get("k") != null;
            });
  }

  @Test
  void aReplyThatWasInFlightDuringAnInvalidationNeverLands() {
    List<Runnable> invalidations =
        List.of(
            () -> near.changed(KEY),
            near::cleared,
            caches::dropAll,
            () -> caches.changed(new String(KEY, US_ASCII)),
            () -> caches.changed(new String(NAMES.ofGeneration(7), US_ASCII)));
    for (Runnable invalidation : invalidations) {
      awaitCopy(LEASE);
      Object early = near.readBegins("k", KEY);
      invalidation.run();
      Object late = near.readBegins("k", KEY);

      reply(near, early);
      assertThat(near.get("k")).isNull();

      reply(near, late);
      assertThat(near.get("k")).isEqualTo(HIT);
    }
  }

  @Test
  void ofReadsThatOverlapTheFirstMakesTheCopy() {
    awaitCopy(LEASE);
    Object first = near.readBegins("k", KEY);

    assertThat(near.readBegins("k", KEY)).isNull();
    reply(near, first);

    assertThat(near.get("k")).isEqualTo(HIT);
  }

  @Test
  void changesToOtherCachesAndCountersLeaveACopy() {
    awaitCopy(LEASE);

    List.of("rw/c/+k", "rw/c2/k", "rw/c2/!0-generation", "rw/c/%21", "").forEach(caches::changed);

    assertThat(near.get("k")).isEqualTo(HIT);
  }

  @Test
  void aReplyNeedsItsGenerationToHaveBeenHeardFromTheStart() {
    NearTrust trust = new NearTrust();
    trust.set(Long.MAX_VALUE, 0);
    NearCache<String, String> cache = new NearCache<>(caches, NAMES.prefix(), SETTINGS, trust);
    cache.hear(serverKey -> serverKey == KEY);
    Object ticket = cache.readBegins("k", KEY);
    cache.hear(serverKey -> true);

    reply(cache, ticket);
    assertThat(cache.get("k")).isNull();

    reply(cache, cache.readBegins("k", KEY));
    assertThat(cache.get("k")).isEqualTo(HIT);
  }

  @Test
  void aLapsedLeaseEndsTheCopiesForGood() {
    Duration left = Duration.ofMillis(150);
    awaitCopy(left);

    Near.readsUntil(System.nanoTime() + left.toNanos(), () -> true);
    assertThat(near.get("k")).isNull();

    awaitReads(/* areCopied= */ false);
    renewLease(LEASE);
    awaitReads(/* areCopied= */ true);
    assertThat(near.get("k")).isNull();
  }

  private void awaitReads(boolean areCopied) {
    soon()
        .until(
            () -> {
              Object ticket = near.readBegins("other", NAMES.of("other"));
              if (ticket != null) {
                near.readFoundNothing(ticket);
              }
              return (ticket != null) == areCopied;
            });
  }

  @Test
  void aCopyThatBeganFarFromItsExpiryEndsOnTime() {
    awaitCopy(LEASE);
    Duration life = NearTrust.LOOK_AHEAD.plusMillis(100);
    long expiry = System.currentTimeMillis() + life.toMillis();
    near.readFound(near.readBegins("k", KEY), HIT, GENERATION, expiry);
    near.readFound(
        near.readBegins("none", NAMES.of("none")), new Cached<>(null), GENERATION, expiry);

    Near.readsUntil(System.nanoTime() + life.toNanos(), () -> true);

    assertThat(near.lastingValue("k")).isNull();
    assertThat(near.get("k")).isNull();
    assertThat(near.get("none")).isNull();
  }

  @Test
  void aNewRingEndsTheCopies() {
    awaitCopy(LEASE);
    RingState next = Changes.add(RING, new Server("127.0.0.1", 2, 1, null));

    soon()
        .until(
            () -> {
              pool.membership().renewByCoordinator(next, System.nanoTime());
              return near.get("k") == null;
            });
  }

  @Test
  void neitherCopiesNorTheirIndexOutgrowTheBound() {
    NearShelf<Integer, String> shelf = new NearShelf<>(100);

    for (int key = 0; key < 10_000; key++) {
      NearShelf.Place<Integer> place = shelf.reserve(key, "key" + key);
      if (key % 3 == 0) {
        shelf.remove(place);
      } else {
        shelf.fill(place, HIT, Long.MAX_VALUE);
      }
    }

    soon().until(() -> shelf.size() == 100);
  }

  @Test
  void theNumberOfNearCachesIsLimited() {
    for (int opened = 1; opened < NearCaches.MAX_CACHES; opened++) {
      caches.open("c", SETTINGS);
    }

    assertThatIllegalStateException()
        .isThrownBy(() -> caches.open("c", SETTINGS))
        .withMessageContaining("build each cache once");
  }
}
