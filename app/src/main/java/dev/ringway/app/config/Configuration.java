package dev.ringway.app.config;

import dev.ringway.app.admin.Balancer;
import dev.ringway.app.input.Origin;
import dev.ringway.edge.EdgeSettings;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.PoolSettings;
import dev.ringway.router.Route;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.TlsIdentity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one process is to run, and where the user asked for each part. */
public final class Configuration {
  private final int threads;
  private final Origin memoryOrigin;
  private final Map<String, NodeSettings> nodes = new LinkedHashMap<>();
  private final List<Route> routes = new ArrayList<>();
  private final Map<Address, Origin> listenOrigins = new HashMap<>();
  private final Map<String, Origin> poolOrigins = new HashMap<>();
  private final Set<Address> needNoPassword = new HashSet<>();
  private final Map<String, TlsIdentity> handoverIdentities = new HashMap<>();
  private final List<String> notes = new ArrayList<>();
  private final List<String> uncoordinatedNotes = new ArrayList<>();
  private final Map<String, Function<EventLoops, Balancer>> balancers = new LinkedHashMap<>();
  private @Nullable EdgePlan edge;
  private @Nullable BrokerPlan broker;
  private @Nullable PoolSettings resultPool;
  private @Nullable Path brokerDirectory;
  private boolean isTwemproxy;

  /** Starts empty. {@code memoryOrigin} is where the user can change the nodes' memory. */
  public Configuration(int threads, Origin memoryOrigin) {
    this.threads = threads;
    this.memoryOrigin = memoryOrigin;
  }

  public void addNode(String name, NodeSettings node) {
    nodes.put(name, node);
  }

  /** Leaves the nodes to another process. The pools still route to them. */
  public void removeNodes() {
    nodes.clear();
  }

  public void addRoute(Route route) {
    routes.add(route);
  }

  void addRoute(Route route, Origin origin) {
    addRoute(route);
    poolOrigins.put(route.pool().name(), origin.about(Origin.pool(route.pool().name()).place()));
  }

  /** Names a pool, with its line if it is from a file. */
  public Origin originOfPool(String name) {
    return poolOrigins.getOrDefault(name, Origin.pool(name));
  }

  public void setEdge(EdgePlan plan) {
    edge = plan;
  }

  public @Nullable EdgePlan edge() {
    return edge;
  }

  /** Only for a configuration that has an edge. */
  public EdgeSettings edgeSettings() {
    return Objects.requireNonNull(edge).settings();
  }

  /** Adds a DNS server or a kernel balancer, by the name of its command. */
  public void addBalancer(String name, Function<EventLoops, Balancer> starter) {
    balancers.put(name, starter);
  }

  public Map<String, Function<EventLoops, Balancer>> balancers() {
    return Collections.unmodifiableMap(balancers);
  }

  void setBroker(BrokerPlan plan) {
    broker = plan;
  }

  public @Nullable BrokerPlan broker() {
    return broker;
  }

  /** Makes this the process that runs the file's embedded broker, if there is one. */
  public void runBrokerIn(Path dataDirectory) {
    brokerDirectory =
        broker instanceof BrokerPlan.Embedded ? dataDirectory.resolve("broker") : null;
  }

  /** Null unless this process runs a broker. */
  public @Nullable Path brokerDirectory() {
    return brokerDirectory;
  }

  void setResultPool(PoolSettings pool) {
    resultPool = pool;
  }

  /** Where the edge keeps results; null unless it has queue routes, and then it has a broker. */
  public @Nullable PoolSettings resultPool() {
    return resultPool;
  }

  /** Reserves an address for one listener, and returns it. */
  public Address claim(Address address, Origin origin) {
    Origin earlier = listenOrigins.putIfAbsent(address, origin);
    if (earlier != null) {
      throw origin.problem(
          "%s is already taken by %s; change one of the two".formatted(address, earlier));
    }
    return address;
  }

  void allowNoPassword(Address listener) {
    needNoPassword.add(listener);
  }

  public boolean allowsNoPassword(Address listener) {
    return needNoPassword.contains(listener);
  }

  void setHandoverIdentity(String pool, TlsIdentity identity) {
    handoverIdentities.put(pool, identity);
  }

  /** The certificate that the pool's handover shows, if it speaks TLS. */
  public @Nullable TlsIdentity handoverIdentity(String pool) {
    return handoverIdentities.get(pool);
  }

  void addNote(String note) {
    notes.add(note);
  }

  /** Remembers that the user asked for failover in so many words. */
  void addWishForFailover(String pool, Origin origin) {
    uncoordinatedNotes.add(
        origin.say(
            "pool '%s' fails no server over without a coordinator; add --zookeeper embedded"
                .formatted(pool)));
  }

  void setTwemproxy() {
    isTwemproxy = true;
  }

  /** Whether it comes from a nutcracker.yml. */
  public boolean isTwemproxy() {
    return isTwemproxy;
  }

  public int threads() {
    return threads;
  }

  public Origin memoryOrigin() {
    return memoryOrigin;
  }

  public Map<String, NodeSettings> nodes() {
    return Collections.unmodifiableMap(nodes);
  }

  public List<Route> routes() {
    return List.copyOf(routes);
  }

  public Optional<Origin> originOf(Address listener) {
    return Optional.ofNullable(listenOrigins.get(listener));
  }

  /** Returns one line for each setting that is accepted but does not do all that it asks for. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Returns the further notes for a process that has no ZooKeeper. */
  public List<String> uncoordinatedNotes() {
    return List.copyOf(uncoordinatedNotes);
  }
}
