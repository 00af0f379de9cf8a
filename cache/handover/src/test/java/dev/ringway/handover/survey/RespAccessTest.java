package dev.ringway.handover.survey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ringway.pool.Backend;
import dev.ringway.pool.ConnectionNames;
import dev.ringway.ring.Server;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RespAccessTest {
  private static final Backend REDIS = Backend.REDIS;

  @AutoClose private final Rig rig = new Rig();

  private Server serverOfSeveralPools() {
    Server server = rig.start(REDIS);
    for (int database : List.of(0, 3, 5)) {
      rig.wire(server, database).call("HSET", "hash", "field", "v");
    }
    Rig.mark(REDIS, rig.wire(server, 5), Rig.ring(Rig.FOREIGN, server));
    return server;
  }

  @Test
  void aPoolInDatabase0HasEveryDatabaseButThoseOfOtherPools() {
    Server server = serverOfSeveralPools();
    ServerAccess access = rig.open(REDIS, server);

    assertThat(Rig.list(access)).containsExactlyInAnyOrder("hash", "3/hash");
    assertThat(access.countKeys()).isEqualTo(2);
    access.empty();

    assertThat(rig.wire(server).call("INFO", "keyspace"))
        .contains("db5:keys=2")
        .doesNotContain("db0", "db3");
  }

  @Test
  void aPoolInAnotherDatabaseHasOnlyThatOne() {
    Server server = serverOfSeveralPools();
    ServerAccess access = rig.keep(rig.survey(REDIS, Rig.STORE, null, 3).open(server));

    assertThat(Rig.list(access)).containsExactly("3/hash");
    access.empty();

    assertThat(rig.wire(server).call("INFO", "keyspace"))
        .contains("db0", "db5")
        .doesNotContain("db3");
  }

  @ParameterizedTest
  @EnumSource(names = {"REDIS", "VALKEY", "RINGWAY"})
  void cutsOffOnlyThisRingsPartiesOfEarlierEpochs(Backend backend) {
    Server server = rig.start(backend);
    Wire old = named(server, ConnectionNames.PARTY.of(Rig.CACHE, 6));
    List<Wire> spared =
        List.of(
            named(server, ConnectionNames.PARTY.of(Rig.CACHE, 7)),
            named(server, ConnectionNames.PARTY.of(Rig.FOREIGN, 1)),
            named(server, ConnectionNames.HANDOVER.of(Rig.CACHE, 1)),
            named(server, "name=" + ConnectionNames.PARTY.of(Rig.CACHE, 1)),
            rig.wire(server));

    rig.open(backend, server).cutOff(7);

    assertThat(old.closedByPeer()).isTrue();
    assertThat(spared).allSatisfy(wire -> assertThat(wire.call("PING")).startsWith("+PONG"));
  }

  private Wire named(Server server, String name) {
    Wire wire = rig.wire(server);
    assertThat(wire.call("CLIENT", "SETNAME", name)).startsWith("+OK");
    return wire;
  }

  @Test
  void aListingGoesOnAfterTheServersIdleTimeout() {
    Server server = rig.start(REDIS);
    Rig.put(REDIS, rig.wire(server, 2), Rig.keys(5000), "v");
    Wire watcher = rig.wire(server);
    List<String> keys = new ArrayList<>();

    rig.open(REDIS, server)
        .listKeys(
            (database, bytes, offset, length) -> {
              if (keys.isEmpty()) {
                watcher.call("CONFIG", "SET", "timeout", "1");
                await().until(() -> !watcher.call("CLIENT", "LIST").contains("cmd=scan"));
              }
              keys.add(new String(bytes, offset, length, UTF_8));
            });

    assertThat(keys).hasSize(5000);
    assertThat(Set.copyOf(keys)).isEqualTo(Set.copyOf(Rig.keys(5000)));
  }

  @Test
  void aCursorIsNotTakenToARestartedServer() {
    RealServer process = rig.process(REDIS);
    Server server = Rig.at(process.port());
    rig.put(REDIS, server, Rig.keys(5000), "v");
    AtomicBoolean restarted = new AtomicBoolean();
    ServerAccess access = rig.open(REDIS, server);

    assertThatThrownBy(
            () ->
                access.listKeys(
                    (database, bytes, offset, length) -> {
                      if (!restarted.getAndSet(true)) {
                        process.restart();
                      }
                    }))
        .hasMessageContaining("restarted");
  }

  @Test
  void listsBinaryKeysAndPagesLargerThanTheReadAhead() {
    Server server = rig.start(REDIS);
    List<String> keys = Rig.keys(2500).stream().map(key -> key + " \r\n\0".repeat(1000)).toList();
    rig.put(REDIS, server, keys, "v");

    assertThat(Rig.list(rig.open(REDIS, server))).isEqualTo(Set.copyOf(keys));
  }
}
