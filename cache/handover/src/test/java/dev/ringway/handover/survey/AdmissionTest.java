package dev.ringway.handover.survey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ringway.pool.Backend;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.ChangeRefusedException;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.RingState;
import dev.ringway.router.Route;
import dev.ringway.router.Router;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdmissionTest {
  private static final Backend MEMCACHED = Backend.MEMCACHED;
  private static final Backend REDIS = Backend.REDIS;

  @AutoClose private final Rig rig = new Rig();

  private static RingState adding(Server member, Server newcomer) {
    return Changes.add(Rig.ring(Rig.CACHE, member), newcomer);
  }

  private static Server aliasOf(Server server) {
    return new Server("localhost", server.port(), 1, null);
  }

  private void assertRefused(
      Backend backend, Server member, Server newcomer, boolean wipe, String cause) {
    assertThatThrownBy(() -> rig.survey(backend, Rig.CACHE).plan(adding(member, newcomer), wipe))
        .isInstanceOf(ChangeRefusedException.class)
        .hasMessageStartingWith("Cannot add " + newcomer.label() + ": ")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "MEMCACHED,-C,without -C",
    "MEMCACHED,-X,cannot list its keys",
    "MEMCACHED,-o no_lru_crawler,cannot list its keys",
    "REDIS,--requirepass secret,asks for a password",
    "REDIS,--cluster-enabled yes --cluster-port PORT,cluster mode",
    "REDIS,--replicaof 127.0.0.1 MEMBER,replica",
    "REDIS,--rename-command SCAN x,allow SCAN",
    "REDIS,--rename-command DUMP x,allow DUMP",
    "REDIS,--rename-command RESTORE x,allow RESTORE",
    "REDIS,--rename-command INFO x,refused INFO",
    "REDIS,--user default on nopass ~* +@all -eval,allow EVAL",
    "REDIS,--user default on nopass ~* +@all -client|kill,allow CLIENT"
  })
  void aServerThatIsSetUpWronglyIsRefused(Backend backend, String options, String cause) {
    Server member = rig.start(backend);
    String[] args =
        options.replace("PORT", "" + Ports.free()).replace("MEMBER", "" + member.port()).split(" ");

    assertRefused(backend, member, rig.start(backend, args), true, cause);
  }

  @ParameterizedTest
  @CsvSource({"MEMCACHED,REDIS,MEMCACHED", "REDIS,MEMCACHED,RESP"})
  void aWrongAddressIsRefused(Backend backend, Backend other, Protocol protocol) {
    Server member = rig.start(backend);
    int routerPort = Ports.free();
    Route route =
        new Route(
            Rig.pool(backend, null, 0, member),
            Map.of(protocol, ListenSettings.on(Address.loopback(routerPort))));
    rig.keep(Router.start(List.of(route), rig.loops));

    assertRefused(backend, member, Rig.at(Ports.free()), true, "connection refused");
    assertRefused(backend, member, rig.start(other), true, "does not speak");
    assertRefused(backend, member, Rig.at(routerPort), true, "is a Ringway router");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.6.9", "1.6.12"})
  void aMemcachedWithEarlyMetaCommandsIsRefused(String version) throws IOException {
    ServerSocketChannel listener =
        rig.keep(ServerSocketChannel.open())
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    Map<String, String> replies =
        Map.of(
            "mn",
            "MN",
            "version",
            "VERSION " + version,
            "stats",
            "STAT version " + version + "\r\nEND");
    CompletableFuture<?> unused =
        CompletableFuture.runAsync(
            () -> {
              try (Wire wire = Wire.acceptedBy(listener)) {
                while (listener.isOpen()) {
                  wire.send(replies.getOrDefault(wire.readLine().strip(), "END") + "\r\n");
                }
              }
            },
            work -> new Thread(work).start());

    assertRefused(
        MEMCACHED,
        rig.start(MEMCACHED),
        Rig.at(listener.socket().getLocalPort()),
        true,
        "1.6.13 or later");
  }

  @Test
  void aRefusedPasswordOrDatabaseIsNamedAndThePasswordIsNot() {
    Server member = rig.start(REDIS, "--requirepass", "secret");
    Survey survey = rig.survey(REDIS, Rig.CACHE, "secret", 5);
    Server otherPassword = rig.start(REDIS, "--requirepass", "other");
    Server narrow = rig.start(REDIS, "--requirepass", "secret", "--databases", "2");

    assertThatThrownBy(() -> survey.plan(adding(member, otherPassword), false))
        .hasMessageContaining("refused the password")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> survey.plan(adding(member, narrow), false))
        .hasMessageContaining("refused database 5");
  }

  @ParameterizedTest
  @EnumSource(names = {"MEMCACHED", "REDIS", "RINGWAY"})
  void aMemberUnderAnotherAddressIsNeverAddedOrWiped(Backend backend) {
    Server member = rig.start(backend);
    rig.put(backend, member, List.of("key"), "v");

    assertRefused(backend, member, aliasOf(member), true, "already in the ring");
    assertThatThrownBy(
            () -> rig.survey(backend, Rig.CACHE).wipeNewcomers(adding(member, aliasOf(member))))
        .hasMessageContaining("already in the ring");
    assertThat(Rig.list(rig.open(backend, member))).containsExactly("key");
  }

  @ParameterizedTest
  @EnumSource(names = {"MEMCACHED", "REDIS"})
  void twoNewAddressesOfOneServerAreRefused(Backend backend) {
    Server member = rig.start(backend);
    Server newcomer = rig.start(backend);
    RingState begun =
        Changes.apply(
            Rig.ring(Rig.CACHE, member),
            Placement.DEFAULT,
            List.of(member, newcomer, aliasOf(newcomer)));

    assertThatThrownBy(() -> rig.survey(backend, Rig.CACHE).plan(begun, true))
        .hasMessageContaining("List it once");
  }

  @Test
  void aCurrentMarkerShowsAMemberAndAnOldOneIsNoObstacle() {
    Server member = rig.start(MEMCACHED);
    Server newcomer = rig.start(MEMCACHED);
    RingState first = Rig.ring(Rig.CACHE, member);
    Rig.mark(MEMCACHED, rig.wire(newcomer), first);
    RingState later = new RingState(Rig.CACHE, 9, first.members(), null, null, Set.of());

    assertRefused(MEMCACHED, member, newcomer, true, "current marker");
    assertThat(
            rig.survey(MEMCACHED, Rig.CACHE).plan(Changes.add(later, newcomer), false).warnings())
        .isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"MEMCACHED", "REDIS", "RINGWAY"})
  void dataOrAnotherRingsMarkerNeedsWipe(Backend backend) {
    Server member = rig.start(backend);
    Server newcomer = rig.start(backend);
    Survey survey = rig.survey(backend, Rig.CACHE);
    rig.put(backend, member, List.of("kept"), "v");

    rig.put(backend, newcomer, Rig.keys(10), "v");
    assertRefused(backend, member, newcomer, false, "holds data");
    Rig.mark(backend, rig.wire(newcomer), Rig.ring(Rig.FOREIGN, newcomer));
    assertRefused(backend, member, newcomer, false, "another ring");
    assertThat(survey.plan(adding(member, newcomer), true).totalKeys()).isOne();
    assertThat(Rig.list(rig.open(backend, newcomer))).hasSize(10);

    survey.wipeNewcomers(adding(member, newcomer));

    assertThat(survey.plan(adding(member, newcomer), false).totalKeys()).isOne();
  }

  @Test
  void aServerThatCannotFlushIsNamed() {
    Server newcomer = rig.start(MEMCACHED, "-F");
    RingState begun = adding(rig.start(MEMCACHED), newcomer);

    assertThatThrownBy(() -> rig.survey(MEMCACHED, Rig.CACHE).wipeNewcomers(begun))
        .isInstanceOf(ChangeRefusedException.class)
        .hasMessageContaining(newcomer.label() + " cannot be emptied");
  }
}
