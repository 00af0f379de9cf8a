package dev.ringway.handover.survey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.pool.Backend;
import dev.ringway.protocol.Pinned;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A node is surveyed over RESP in a pool of nodes, and over text in a pool of memcached. */
class NodeSurveyTest {
  private static final Backend RINGWAY = Backend.RINGWAY;
  private static final int MIB = 1 << 20;

  @AutoClose private final Rig rig = new Rig();

  private Plan planToAdd(Backend pool, Server member, Server newcomer) {
    return rig.survey(pool, Rig.CACHE)
        .plan(Changes.add(Rig.ring(Rig.CACHE, member), newcomer), false);
  }

  @ParameterizedTest
  @EnumSource(names = {"RINGWAY", "MEMCACHED"})
  void aNodeListsCountsAndEmpties(Backend pool) {
    Server node = rig.start(RINGWAY);
    rig.put(pool, node, Rig.keys(20_000), "v");
    Rig.mark(pool, rig.wire(node), Rig.ring(Rig.CACHE, node));
    ServerAccess access = rig.open(pool, node);

    assertThat(Rig.list(access)).isEqualTo(Set.copyOf(Rig.keys(20_000)));
    assertThat(access.countKeys()).isEqualTo(20_000);
    access.empty();
    rig.put(pool, node, List.of("after"), "v");

    assertThat(Rig.list(access)).containsExactly("after");
  }

  @Test
  void aNodeJoinsMemcachedButNotRedis() {
    Server memcached = rig.start(Backend.MEMCACHED);
    rig.put(Backend.MEMCACHED, memcached, Rig.keys(100), "v");
    Server node = rig.start(RINGWAY);
    Server redis = rig.start(Backend.REDIS);

    assertThat(planToAdd(Backend.MEMCACHED, memcached, node).keys()).isBetween(30L, 70L);
    assertThatThrownBy(() -> planToAdd(Backend.REDIS, redis, node))
        .hasMessageContaining("one kind");
    assertThatThrownBy(() -> planToAdd(RINGWAY, node, redis)).hasMessageContaining("one kind");
  }

  @ParameterizedTest
  @EnumSource(names = {"RINGWAY", "MEMCACHED"})
  void aNodesLimitsAreChecked(Backend pool) {
    Server member = rig.start(RINGWAY);
    rig.put(pool, member, Rig.keys(200), "v".repeat(100_000));

    assertThatThrownBy(() -> planToAdd(pool, member, rig.node(64 * MIB, 50_000)))
        .hasMessageContaining("takes items of up to");
    assertThat(planToAdd(pool, member, rig.node(4 * MIB, MIB)).warnings())
        .singleElement()
        .asString()
        .contains("evict");
  }

  @ParameterizedTest
  @EnumSource(names = {"RINGWAY", "MEMCACHED"})
  void aNodeWithTooSmallAShareForPinnedKeysIsRefused(Backend pool) {
    Server member = rig.start(RINGWAY);
    List<String> sessions = Rig.keys(400).stream().map(key -> Pinned.PREFIX + key).toList();
    rig.put(pool, member, sessions, "v".repeat(10_000));

    assertThatThrownBy(() -> planToAdd(pool, member, rig.node(4 * MIB, MIB)))
        .hasMessageContainingAll("for pinned keys", "has 0.9 MiB");
    assertThat(planToAdd(pool, member, rig.node(8 * MIB, MIB)).warnings()).isEmpty();
  }
}
