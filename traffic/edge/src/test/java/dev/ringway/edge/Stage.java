package dev.ringway.edge;

import dev.ringway.balance.Backend;
import dev.ringway.edge.Peer.Message;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.proxy.Server;
import dev.ringway.edge.proxy.ServerUrl;
import dev.ringway.testkit.Ports;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;

/** A base for tests with edges and sites, which it closes after each. */
@Timeout(30)
abstract class Stage {
  static final String GROUP = "app";
  static final Duration SHORT = Duration.ofMillis(200);
  static EventLoops loops;

  private final Deque<AutoCloseable> open = new ArrayDeque<>();

  @BeforeAll
  static void startLoops() {
    loops = EventLoops.start("edge-test", 2);
  }

  @AfterAll
  static void stopLoops() {
    loops.close();
  }

  @AfterEach
  void closeAll() throws Exception {
    while (!open.isEmpty()) {
      open.pop().close();
    }
  }

  <T extends AutoCloseable> T closing(T thing) {
    open.push(thing);
    return thing;
  }

  Site site(Site.Script script) throws IOException {
    return closing(new Site(new ServerSocket(), false, Ports.free(), script));
  }

  static ServerUrl nobody() {
    return new ServerUrl(false, Address.loopback(Ports.free()));
  }

  static GroupSettings groupOf(Site... sites) {
    return GroupSettings.of(Stream.of(sites).map(Site::url).toList());
  }

  static ListenSettings anyPort() {
    return ListenSettings.on(Address.loopback(0));
  }

  /** Ends without waiting for the test's idle clients. */
  static EdgeSettings bare() {
    return new EdgeSettings().shutdownLimit(Duration.ZERO);
  }

  static EdgeSettings listening() {
    return bare().listen(new EdgeSettings.Port(anyPort(), null, null));
  }

  static EdgeSettings proxying(GroupSettings group) {
    return listening().group(GROUP, group).route(Route.toAll(new Route.Proxy(GROUP)));
  }

  Edge edge(EdgeSettings settings) {
    return closing(Edge.start(settings, loops));
  }

  Edge edge(Site... sites) {
    return edge(proxying(groupOf(sites)));
  }

  static int port(Edge edge) {
    return ((Address.Tcp) edge.addresses().get(0)).port();
  }

  static ServerUrl url(Edge edge) {
    return new ServerUrl(false, Address.loopback(port(edge)));
  }

  static URI uri(Edge edge, String target) {
    return URI.create(url(edge) + target);
  }

  Peer client(Edge edge) throws IOException {
    return closing(Peer.to(port(edge)));
  }

  static Message get(Edge edge, String target, String... headers) throws IOException {
    try (Peer client = Peer.to(port(edge))) {
      return client.ask(Peer.request("GET " + target, headers));
    }
  }

  static Backend<Server> backend(Edge edge, ServerUrl url) {
    return edge.groups().stream()
        .flatMap(group -> group.backends().stream())
        .filter(backend -> backend.target().origin().equals(url))
        .findAny()
        .orElseThrow();
  }
}
