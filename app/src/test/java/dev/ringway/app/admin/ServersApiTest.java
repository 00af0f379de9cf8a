package dev.ringway.app.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.handover.survey.Vitals;
import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Backend;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Server;
import dev.ringway.router.Route;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.FaultProxy;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ServersApiTest {
  private static final long LIMIT = 32 << 20;

  private static EventLoops loops;

  private ServersApi opened = new ServersApi(new Rings(List.of()));

  @BeforeAll
  static void start() {
    loops = EventLoops.start("servers-api", 1);
  }

  @AfterAll
  static void stop() {
    loops.close();
  }

  @AfterEach
  void close() {
    opened.close();
  }

  private ServersApi apiOver(Backend kind, int... ports) {
    List<Server> servers =
        IntStream.of(ports).mapToObj(port -> ScriptedRing.server("s" + port, port)).toList();
    PoolSettings pool = ScriptedRing.pool("main", kind, servers, PoolSettings.Data.CACHE);
    Route route =
        new Route(pool, Map.of(kind.ownProtocol(), ListenSettings.on(Address.loopback(0))));
    RingApi ring = new RingApi(route, RingControl.readOnly(new Pool(pool)));
    opened = new ServersApi(new Rings(List.of(ring)));
    return opened;
  }

  private static List<ServerReport> reportsOf(ServersApi api) {
    return api.reports().get(0).servers();
  }

  private static ServerReport.Figures firstFigures(ServersApi api) {
    return await()
        .pollDelay(Duration.ZERO)
        .until(() -> reportsOf(api).get(0).figures(), Objects::nonNull);
  }

  /** Stores two keys, and has one hit and three misses. */
  private static void use(int port, boolean speaksResp) {
    try (Wire client = Wire.to(port)) {
      if (speaksResp) {
        client.call("SET", "a", "1");
        client.call("MGET", "a", "x", "y", "z");
        client.call("SELECT", "3");
        client.call("SET", "b", "2");
      } else {
        client.ask("set a 0 0 1\r\n1\r\n");
        client.ask("set b 0 0 1\r\n2\r\n");
        client.ask("get a x y z\r\n");
      }
    }
  }

  private static void assertUsed(ServerReport.Figures figures, String software) {
    assertThat(figures.software()).startsWithIgnoringCase(software);
    assertThat(List.of(figures.items(), figures.hits(), figures.misses(), figures.evictions()))
        .containsExactly(2L, 1L, 3L, 0L);
    assertThat(figures.limitBytes()).isEqualTo(LIMIT);
    assertThat(figures.usedBytes()).isBetween(1L, LIMIT);
  }

  @ParameterizedTest
  @EnumSource(names = {"MEMCACHED", "REDIS", "VALKEY"})
  void everyKindOfServerGivesTheSameFigures(Backend kind) {
    try (RealServer server =
        switch (kind) {
          case REDIS -> RealServer.redis("--maxmemory", "32mb");
          case VALKEY -> RealServer.valkey("--maxmemory", "32mb");
          default -> RealServer.memcached("-m", "32");
        }) {
      use(server.port(), kind.isRedis());

      assertUsed(firstFigures(apiOver(kind, server.port())), kind.name());
    }
  }

  @Test
  void aNodeGivesThemTooAndASilentServerCostsOnlyItsOwn() {
    int port = Ports.free();
    NodeSettings settings =
        new NodeSettings(
            new StoreSettings(LIMIT, 1 << 20, Eviction.LRU, 1),
            ListenSettings.on(Address.loopback(port)),
            null);
    try (Node node = Node.start(settings, loops);
        FaultProxy silent = FaultProxy.to(port)) {
      use(port, /* speaksResp= */ true);
      silent.holdRequests();
      ServersApi api = apiOver(Backend.RINGWAY, port, silent.port(), Ports.free());

      // Had it waited for the silent one, it would have that one's timeout to tell of.
      assertThat(reportsOf(api).get(1).problem()).isEqualTo("it has not answered yet");
      assertUsed(firstFigures(api), "Ringway");
      assertUsed(ServerReport.Figures.of(Vitals.ofInfo(node.info()), 0), "Ringway");
      await().until(() -> reportsOf(api).get(2).problem().contains("refused"));
    }
  }

  @Test
  void aServerIsAskedHoweverManyOthersAreSilent() {
    CompletableFuture<String> never = new CompletableFuture<>();
    try {
      for (int i = 0; i < 200; i++) {
        new Recent<>(never::join, Askers.THREADS, Duration.ZERO).refresh();
      }
      Recent<String> healthy = new Recent<>(() -> "answer", Askers.THREADS, Duration.ZERO);
      await().until(() -> healthy.get().value() != null);
    } finally {
      never.complete("");
    }
  }

  @Test
  void manyReadersShareOneQuestion() {
    List<Runnable> questions = new ArrayList<>();
    Recent<String> recent = new Recent<>(() -> "answer", questions::add, Duration.ZERO);

    assertThat(List.of(recent.get(), recent.get())).allMatch(it -> it.value() == null);
    assertThat(questions).hasSize(1);
    questions.get(0).run();
    assertThat(recent.get().value()).isEqualTo("answer");
    await().until(() -> recent.get().value() != null && questions.size() == 2);
  }
}
