package dev.ringway.handover.survey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.pool.Backend;
import dev.ringway.ring.Distribution;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.Members;
import dev.ringway.ring.change.RingState;
import dev.ringway.testkit.Ports;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PlanTest {
  private static final Backend MEMCACHED = Backend.MEMCACHED;
  private static final Backend REDIS = Backend.REDIS;

  @AutoClose private final Rig rig = new Rig();

  private static Server ownerOf(String key, Server... servers) {
    byte[] bytes = key.getBytes(UTF_8);
    return servers[Ring.of(Placement.DEFAULT, List.of(servers)).ownerOf(bytes, 0, bytes.length)];
  }

  private static List<String> keysOf(Server owner, int among, Server... servers) {
    return Rig.keys(among).stream().filter(key -> ownerOf(key, servers).equals(owner)).toList();
  }

  private Plan planToAdd(Backend backend, Cluster cluster, Server member, Server newcomer) {
    return rig.survey(backend, cluster)
        .plan(Changes.add(Rig.ring(cluster, member), newcomer), false);
  }

  @ParameterizedTest
  @EnumSource(names = {"MEMCACHED", "REDIS", "VALKEY", "RINGWAY"})
  void countsEachTransferExactlyAndIgnoresLeftovers(Backend backend) {
    Server a = rig.start(backend);
    Server b = rig.start(backend);
    Server c = rig.start(backend);
    rig.put(backend, a, Rig.keys(3000), "v".repeat(1000));
    rig.put(backend, b, keysOf(b, 3000, a, b), "v".repeat(1000));
    RingState ring = Rig.ring(Rig.CACHE, a, b);
    Rig.mark(backend, rig.wire(a), ring);
    List<String> moving = keysOf(c, 3000, a, b, c);
    long fromA = moving.stream().filter(key -> ownerOf(key, a, b).equals(a)).count();

    Plan plan = rig.survey(backend, Rig.CACHE).plan(Changes.add(ring, c), false);

    assertThat(plan.totalKeys()).isEqualTo(3000);
    assertThat(plan.transfers())
        .map(each -> List.<Object>of(each.from(), each.to(), each.keys()))
        .containsExactly(
            List.of(a.label(), c.label(), fromA),
            List.of(b.label(), c.label(), moving.size() - fromA));
    assertThat(plan.bytes()).isBetween(moving.size() * 1000L, moving.size() * 1400L);
    assertThat(plan.warnings()).isEmpty();
    assertThat(Rig.list(rig.open(backend, c))).isEmpty();
  }

  @Test
  void aFewHugeKeysInASampleStandOnlyForThemselves() {
    Tally tally = new Tally(null, null);
    tally.measured(100, 10);
    tally.measured(1_000_000, 10);
    assertThat(tally.bytes()).isEqualTo(1_001_000);

    IntStream.range(0, 9).forEach(i -> tally.measured(1_000_000, 10));
    assertThat(tally.bytes()).isEqualTo(100_001_000);
  }

  @Test
  void aSilentMemberStopsEveryChangeButItsRemovalFromACache() {
    Server alive = rig.start(REDIS);
    Server dead = Rig.at(Ports.free());
    Survey cache = rig.survey(REDIS, Rig.CACHE);
    RingState ring = Rig.ring(Rig.CACHE, alive, dead);
    RingState store = Rig.ring(Rig.STORE, alive, dead);

    assertThat(cache.plan(Changes.remove(ring, dead.label()), false).warnings())
        .containsExactly(dead.label() + " does not answer, so its keys are lost.");
    assertThatThrownBy(() -> cache.plan(Changes.reweight(ring, alive.label(), 2), false))
        .hasMessageContaining(dead.label() + " does not answer");
    assertThatThrownBy(
            () -> rig.survey(REDIS, Rig.STORE).plan(Changes.remove(store, dead.label()), false))
        .hasMessageStartingWith("Cannot remove " + dead.label());
  }

  @Test
  void aServerThatIsOutTakesNoPartAndANewHashTagIsWarnedOf() {
    List<Server> servers = List.of(rig.start(REDIS), rig.start(REDIS), Rig.at(Ports.free()));
    Members members = new Members(Placement.DEFAULT, servers, Set.of(servers.get(2).address()));
    RingState ring = new RingState(Rig.CACHE, 5, members, null, null, Set.of());

    Plan plan =
        rig.survey(REDIS, Rig.CACHE)
            .plan(Changes.apply(ring, Placement.DEFAULT.withHashTag("<>"), servers), false);

    assertThat(plan.warnings()).singleElement().asString().contains("hash tag");
  }

  @ParameterizedTest
  @CsvSource({"MEMCACHED,-I,4m,1m", "REDIS,--proto-max-bulk-len,4mb,1mb"})
  void anItemAboveTheDestinationsLimitIsRefusedOnlyIfItMoves(
      Backend backend, String option, String large, String small) {
    Server member = rig.start(backend, option, large);
    Server newcomer = rig.start(backend, option, small);
    String value = "v".repeat(1_500_000);

    rig.put(backend, member, keysOf(member, 100, member, newcomer).subList(0, 1), value);
    assertThat(planToAdd(backend, Rig.CACHE, member, newcomer).keys()).isZero();

    rig.put(backend, member, keysOf(newcomer, 100, member, newcomer).subList(0, 1), value);
    assertThatThrownBy(() -> planToAdd(backend, Rig.CACHE, member, newcomer))
        .hasMessageContaining(newcomer.label() + " takes items of up to 1048576 bytes");
  }

  @Test
  void tooLittleMemoryIsAWarningOnlyWhereACacheCanEvict() {
    Server member = rig.start(REDIS);
    rig.put(REDIS, member, Rig.keys(1000), "v".repeat(10_000));
    Server evicting = rig.start(REDIS, "--maxmemory", "3mb", "--maxmemory-policy", "allkeys-lru");
    Server strict = rig.start(REDIS, "--maxmemory", "3mb");

    assertThat(planToAdd(REDIS, Rig.CACHE, member, evicting).warnings())
        .singleElement()
        .asString()
        .contains(evicting.label(), "has 3.0 MiB", "evict");
    assertThatThrownBy(() -> planToAdd(REDIS, Rig.STORE, member, evicting))
        .hasMessageContaining("more memory");
    assertThatThrownBy(() -> planToAdd(REDIS, Rig.CACHE, member, strict))
        .hasMessageContaining("more memory");
  }

  @Test
  void aMemcachedThatCannotEvictIsRefusedMoreThanItHasRoomFor() {
    Server member = rig.start(MEMCACHED);
    rig.put(MEMCACHED, member, Rig.keys(1000), "v".repeat(10_000));
    Server strict = rig.start(MEMCACHED, "-m", "2", "-M");

    assertThatThrownBy(() -> planToAdd(MEMCACHED, Rig.CACHE, member, strict))
        .hasMessageContaining("has 2.0 MiB");
  }

  @Test
  void whatLeavesAServerMakesRoomForWhatComes() {
    Server a = rig.start(REDIS, "--maxmemory", "14mb");
    Server b = rig.start(REDIS, "--maxmemory", "14mb");
    List.of(a, b)
        .forEach(server -> rig.put(REDIS, server, keysOf(server, 2000, a, b), "v".repeat(10_000)));
    RingState ring = Rig.ring(Rig.STORE, a, b);
    Survey survey = rig.survey(REDIS, Rig.STORE);

    Plan plan =
        survey.plan(Changes.apply(ring, Placement.of(Distribution.MODULO), List.of(a, b)), false);

    assertThat(plan.bytes()).isGreaterThan(8 << 20);
    assertThatThrownBy(() -> survey.plan(Changes.remove(ring, a.label()), false))
        .hasMessageContaining(b.label() + " would need");
  }

  @Test
  void aDatabaseThatTheDestinationLacksOrLendsToAnotherRingIsRefused() {
    Server member = rig.start(REDIS);
    Rig.put(REDIS, rig.wire(member, 9), Rig.keys(100), "v");
    Server narrow = rig.start(REDIS, "--databases", "4");
    Server shared = rig.start(REDIS);

    assertThat(planToAdd(REDIS, Rig.STORE, member, shared).totalKeys()).isEqualTo(100);
    Rig.mark(REDIS, rig.wire(shared, 9), Rig.ring(Rig.FOREIGN, shared));
    assertThatThrownBy(() -> planToAdd(REDIS, Rig.STORE, member, shared))
        .hasMessageContaining("another ring");
    assertThatThrownBy(() -> planToAdd(REDIS, Rig.STORE, member, narrow))
        .hasMessageContaining("lacks database 9");
  }

  @Test
  void aDumpFormatIsRefusedOneWayAndWarnedOfTheOther() {
    Server older = rig.start(REDIS);
    Server newer = rig.start(Backend.VALKEY);

    assertThatThrownBy(() -> planToAdd(REDIS, Rig.STORE, newer, older))
        .hasMessageContaining("rejects the DUMP format of " + newer.label());
    assertThat(planToAdd(REDIS, Rig.STORE, older, newer).warnings())
        .singleElement()
        .asString()
        .contains("cannot be aborted");
    assertThat(List.of(older, newer))
        .allSatisfy(server -> assertThat(rig.open(REDIS, server).countKeys()).isZero());
  }

  @Test
  void sizesThatAServerWillNotTellAreWarnedOf() {
    Server member = rig.start(REDIS, "--rename-command", "MEMORY", "");
    rig.put(REDIS, member, Rig.keys(100), "v");

    Plan plan = planToAdd(REDIS, Rig.STORE, member, rig.start(REDIS));

    assertThat(plan.keys()).isPositive();
    assertThat(plan.warnings()).singleElement().asString().contains("MEMORY USAGE");
  }
}
