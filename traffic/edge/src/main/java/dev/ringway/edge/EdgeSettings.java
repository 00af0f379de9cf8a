package dev.ringway.edge;

import dev.ringway.edge.cache.CacheLimits;
import dev.ringway.edge.cache.CachePolicy;
import dev.ringway.edge.proxy.Destinations;
import dev.ringway.edge.proxy.GroupSettings;
import dev.ringway.edge.server.ClientLimits;
import dev.ringway.transport.ClientTls;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.Network;
import dev.ringway.transport.WebTls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that an edge is told. It starts with the defaults, and must not change once it is in use. */
public final class EdgeSettings {
  /** The name of the parents among the groups. */
  public static final String PARENTS = "parents";

  public static final Duration DEFAULT_SHUTDOWN_LIMIT = Duration.ofSeconds(20);

  /** A listener; a forward proxy if it has {@code forward}, and else one for the routes. */
  public record Port(ListenSettings listen, @Nullable WebTls tls, @Nullable Forward forward) {}

  /** A forward proxy: where it may go, whom it trusts there, and its cache if it has one. */
  public record Forward(Destinations allowed, ClientTls tls, @Nullable CachePolicy cache) {}

  final List<Port> ports = new ArrayList<>();
  final Map<String, GroupSettings> groups = new LinkedHashMap<>();
  final List<Route> routes = new ArrayList<>();
  final List<Network> trustedProxies = new ArrayList<>();
  CacheLimits cacheLimits = CacheLimits.DEFAULTS;
  ClientLimits clientLimits = ClientLimits.DEFAULT;
  long headBytes = Runtime.getRuntime().maxMemory() / 4;
  Duration shutdownLimit = DEFAULT_SHUTDOWN_LIMIT;
  @Nullable String purgeSecret;
  @Nullable Path accessLog;

  private final Set<String> routed = new HashSet<>();

  public EdgeSettings listen(Port port) {
    ports.add(port);
    return this;
  }

  /** Adds a group. The one called {@link #PARENTS} is of other edges. */
  public EdgeSettings group(String name, GroupSettings group) {
    groups.put(name, group);
    return this;
  }

  /**
   * Adds a route, after the groups that it needs.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  public EdgeSettings route(Route route) {
    String group = route.to() instanceof Route.Parents ? PARENTS : route.group();
    if (group != null && !groups.containsKey(group)) {
      throw new IllegalArgumentException("there is no group '%s'; declare it".formatted(group));
    }
    if (!routed.add(route.host() + " " + route.path())) {
      throw new IllegalArgumentException("another route has this host and path; keep one of them");
    }
    routes.add(route);
    return this;
  }

  /** Believes what proxies in this network say of the client's address and scheme. */
  public EdgeSettings trust(Network proxies) {
    trustedProxies.add(proxies);
    return this;
  }

  public EdgeSettings cacheLimits(CacheLimits limits) {
    cacheLimits = limits;
    return this;
  }

  public EdgeSettings clientLimits(ClientLimits limits) {
    clientLimits = limits;
    return this;
  }

  /** How long a shutdown waits for requests and streams to end. */
  public EdgeSettings shutdownLimit(Duration limit) {
    shutdownLimit = limit;
    return this;
  }

  /** What the edges of all layers know, so that they take purges from each other alone. */
  public EdgeSettings purgeSecret(String secret) {
    purgeSecret = secret;
    return this;
  }

  /** Turns the access log on. The path {@code -} is standard output. */
  public EdgeSettings accessLog(Path file) {
    accessLog = file;
    return this;
  }

  /**
   * Returns these settings if they are complete.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  public EdgeSettings checked() {
    if (ports.isEmpty()) {
      throw new IllegalArgumentException("the edge listens nowhere; add listen or tls_listen");
    }
    boolean servesRoutes = ports.stream().anyMatch(port -> port.forward() == null);
    if (servesRoutes && routes.isEmpty()) {
      throw new IllegalArgumentException(
          "the edge has no routes; add some, or declare just one group of backends");
    }
    return this;
  }

  public List<Port> ports() {
    return List.copyOf(ports);
  }

  public Map<String, GroupSettings> groups() {
    return new LinkedHashMap<>(groups);
  }

  public List<Route> routes() {
    return List.copyOf(routes);
  }

  public long cacheBytes() {
    return cacheLimits.memoryBytes();
  }
}
