package dev.ringway.session.rig;

import static org.awaitility.Awaitility.await;

import dev.ringway.client.ClientBuilder;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.ServerKind;
import dev.ringway.edge.Edge;
import dev.ringway.edge.EdgeSettings;
import dev.ringway.edge.Route;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.proxy.ServerUrl;
import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.session.shop.Shop;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.ScratchFolder;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.WebTls;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.springframework.boot.Banner;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts real servers. Closing it ends them all. */
public final class Rig implements AutoCloseable {
  public static final boolean IS_FULL = System.getProperty("ringway.fullMatrix") != null;

  /** A timeout that a busy machine does not reach. */
  public static final Duration PATIENT = Duration.ofSeconds(30);

  public static final String KEY = "q83vEjRWeJCrze8SNFZ4kKvN7xI0VniQq83vEjRWeJA=";

  public enum Backend {
    NODES(ServerKind.NODES),
    MEMCACHED(ServerKind.MEMCACHED),
    REDIS(ServerKind.REDIS),
    VALKEY(ServerKind.REDIS);

    public final ServerKind kind;

    Backend(ServerKind kind) {
      this.kind = kind;
    }
  }

  /** One instance of the {@link Shop}. */
  public record App(ConfigurableApplicationContext context, int port) implements AutoCloseable {
    @Override
    public void close() {
      context.close();
    }
  }

  private final Deque<AutoCloseable> started = new ArrayDeque<>();
  private final EventLoops loops = own(EventLoops.start("rig", 1));

  public static ConditionFactory soon() {
    return await()
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofSeconds(90));
  }

  /** Returns its port. The options are for a server that is no node. */
  public int server(Backend backend, String... options) {
    return switch (backend) {
      case NODES -> portOf(node(0).address());
      case MEMCACHED -> own(RealServer.memcached(options)).port();
      case REDIS -> own(RealServer.redis(options)).port();
      case VALKEY -> own(RealServer.valkey(options)).port();
    };
  }

  public Node node(int port) {
    var store = new StoreSettings(8 << 20, 1 << 20, Eviction.SCAN_RESISTANT, 1);
    return own(
        Node.start(
            new NodeSettings(store, ListenSettings.on(Address.loopback(port)), null), loops));
  }

  public static String addresses(int... ports) {
    return IntStream.of(ports)
        .mapToObj(port -> "127.0.0.1:" + port)
        .collect(Collectors.joining(","));
  }

  public RingwayClient client(Backend backend, int... ports) {
    return connect(
        RingwayClient.builder()
            .servers(backend.kind, addresses(ports).split(",", -1))
            .timeout(PATIENT));
  }

  public RingwayClient connect(ClientBuilder builder) {
    RingwayClient client = own(builder.connect());
    soon().until(() -> client.health().isWhole());
    return client;
  }

  public App shop(List<String> properties) {
    ConfigurableApplicationContext context =
        new SpringApplicationBuilder(Shop.class)
            .bannerMode(Banner.Mode.OFF)
            .registerShutdownHook(false)
            .properties("server.address=127.0.0.1", "server.port=0", "server.shutdown=immediate")
            .properties("server.tomcat.basedir=" + own(ScratchFolder.create()).path())
            .properties("ringway.timeout=" + PATIENT)
            .properties(properties.toArray(String[]::new))
            .run();
    return own(
        new App(context, context.getEnvironment().getProperty("local.server.port", Integer.class)));
  }

  public Edge edge(List<App> apps, UnaryOperator<GroupSettings> balancing, WebTls tls) {
    var urls =
        apps.stream().map(app -> new ServerUrl(false, Address.loopback(app.port()))).toList();
    var settings =
        new EdgeSettings()
            .shutdownLimit(Duration.ZERO)
            .listen(new EdgeSettings.Port(ListenSettings.on(Address.loopback(0)), tls, null))
            .group("shop", balancing.apply(GroupSettings.of(urls)))
            .route(Route.toAll(new Route.Proxy("shop")));
    return own(Edge.start(settings, loops));
  }

  public static int portOf(Edge edge) {
    return portOf(edge.addresses().get(0));
  }

  public static int portOf(Address address) {
    return ((Address.Tcp) address).port();
  }

  public <T extends AutoCloseable> T own(T resource) {
    started.push(resource);
    return resource;
  }

  @Override
  public void close() throws Exception {
    while (!started.isEmpty()) {
      started.pop().close();
    }
  }
}
