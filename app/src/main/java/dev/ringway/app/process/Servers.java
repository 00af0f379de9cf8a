package dev.ringway.app.process;

import dev.ringway.app.admin.Balancer;
import dev.ringway.app.admin.BalancerApi;
import dev.ringway.app.admin.Balancers;
import dev.ringway.app.admin.EdgeApi;
import dev.ringway.app.admin.NodesApi;
import dev.ringway.app.admin.Probes;
import dev.ringway.app.admin.QueuesApi;
import dev.ringway.app.admin.Readiness;
import dev.ringway.app.admin.Rings;
import dev.ringway.app.admin.ServersApi;
import dev.ringway.app.admin.WatchedApi;
import dev.ringway.app.config.BrokerPlan;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.EdgePlan;
import dev.ringway.app.input.UserException;
import dev.ringway.app.queue.BrokerLine;
import dev.ringway.app.queue.EdgeQueues;
import dev.ringway.app.queue.EmbeddedBroker;
import dev.ringway.edge.Edge;
import dev.ringway.edge.queue.RequestQueue;
import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.change.ChangeRefusedException;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The nodes, the router and the balancers of one process, on one set of threads. All of them run,
 * or none.
 */
final class Servers implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Servers.class);

  private final Configuration configuration;
  private final Control control;
  private final List<String> readyLines = new ArrayList<>();

  /** The last to start is the first to stop. */
  private final Deque<Runnable> stops = new ArrayDeque<>();

  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private final List<BalancerApi> balancers = new ArrayList<>();
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final Probes probes = Probes.create();
  private final Readiness readiness = probes.readiness();
  private final AdminPort admin;
  private final Routing routing;
  private Runnable drainEdge = () -> {};
  private boolean hasLostData;

  private Servers(Configuration configuration, Control control) {
    this.configuration = configuration;
    this.control = control;
    admin = new AdminPort(control.admin(), probes);
    routing = new Routing(configuration, control.coordination(), readiness, stops::push);
  }

  /** Serves until the process is told to end. */
  static void serve(Configuration configuration, Control control, Runnable whenReady) {
    configuration.notes().forEach(note -> LOG.warn("{}", note));
    Servers servers = new Servers(configuration, control);
    Runtime.getRuntime().addShutdownHook(new Thread(servers::close, "ringway-stop"));
    servers.start();
    whenReady.run();
    System.out.print(ReadyMessage.of(configuration, servers.routing.pools(), servers.readyLines));
    servers.closed.join();
    if (servers.hasLostData) {
      throw new UserException("a node could not save its snapshot; the log above says why");
    }
  }

  private synchronized void start() {
    StopSignal.handle(this::close);
    try {
      Runnable started = readiness.hold("it is starting");
      if (hasAdminPort() && answersProbesFirst()) {
        admin.openForProbes();
      }
      Running running = startAll();
      if (hasAdminPort()) {
        readyLines.addAll(admin.open(running, started));
      }
    } catch (ListenException e) {
      String setBy =
          configuration.originOf(e.address()).map(at -> " It is set by " + at + ".").orElse("");
      throw new UserException(e.getMessage() + setBy);
    } catch (IllegalArgumentException | ChangeRefusedException e) {
      throw new UserException(String.valueOf(e.getMessage()));
    }
  }

  private boolean hasAdminPort() {
    return control.admin().isAskedFor() || control.coordination() != null || hasBalancer();
  }

  private boolean hasBalancer() {
    return configuration.edge() != null || !configuration.balancers().isEmpty();
  }

  /**
   * Loading data can take minutes, and an orchestrator must not take that for death. But a local
   * script that waits for a router or a balancer takes an open port to mean "ready".
   */
  private boolean answersProbesFirst() {
    return !control.admin().address().isLocal()
        || configuration.nodes().values().stream().anyMatch(node -> node.restart() != null)
        || (configuration.routes().isEmpty() && !hasBalancer());
  }

  private Running startAll() {
    EventLoops loops = EventLoops.start("ringway", configuration.threads());
    stops.push(loops::close);
    probes.liveness().watch(loops.loops());
    stops.push(() -> probes.liveness().watch(List.of()));
    configuration.nodes().forEach((name, settings) -> startNode(name, settings, loops));
    QueuesApi queues = startBroker();
    startEdge(loops);
    configuration.balancers().forEach((name, starter) -> adopt(name, starter.apply(loops)));
    routing.start(loops);
    if (control.stats() != null) {
      routing.openStatsPort(control.stats(), loops);
    }
    readyLines.addAll(routing.describe());
    Rings rings = routing.rings();
    ServersApi servers = new ServersApi(rings);
    stops.push(servers::close);
    return new Running(
        servers, new NodesApi(nodes), routing.router(), rings, new Balancers(balancers), queues);
  }

  private void startNode(String name, NodeSettings settings, EventLoops loops) {
    Node node = Node.start(settings, loops);
    stops.push(() -> hasLostData |= !node.stop());
    nodes.put(name, node);
  }

  /** Returns null if the process knows no broker. */
  private @Nullable QueuesApi startBroker() {
    Path folder = configuration.brokerDirectory();
    BrokerPlan known = configuration.broker();
    if (folder != null && known instanceof BrokerPlan.Embedded plan) {
      EmbeddedBroker broker =
          new EmbeddedBroker(plan, folder, configuration.originOf(plan.listen()).orElseThrow());
      stops.push(broker::close);
      readyLines.add(broker.describe());
      QueuesApi queues = new QueuesApi(broker::admin);
      readiness.require(queues.ping(), "its broker does not answer");
      return queues;
    }
    if (known == null) {
      return null;
    }
    BrokerLine line = new BrokerLine(known);
    stops.push(line::close);
    return new QueuesApi(line::admin);
  }

  private RequestQueue.Opener openQueues() {
    PoolSettings results = configuration.resultPool();
    if (results == null) {
      return RequestQueue.Opener.NONE;
    }
    EdgeQueues queues = new EdgeQueues(Objects.requireNonNull(configuration.broker()), results);
    stops.push(queues::close);
    return queues;
  }

  private void startEdge(EventLoops loops) {
    EdgePlan plan = configuration.edge();
    if (plan != null) {
      Edge edge = Edge.start(plan.settings(), loops, openQueues());
      drainEdge = edge::close;
      balancers.add(new EdgeApi(edge, plan.reader()));
    }
  }

  private void adopt(String name, Balancer balancer) {
    stops.push(balancer::close);
    balancers.add(new WatchedApi(name, balancer));
    balancer.listeners().forEach(listener -> readyLines.add(name + " on " + listener));
  }

  @Override
  public synchronized void close() {
    if (closed.isDone()) {
      return;
    }
    readiness.hold("it is stopping");
    StopSequence steps = new StopSequence();
    steps.run(admin::closeButForProbes);
    // From the outside in: the edge's requests may need the router, and both need the nodes.
    steps.run(drainEdge);
    steps.run(() -> routing.drain(control.drain()));
    steps.run(() -> Node.announceStop(nodes.values()));
    stops.forEach(steps::run);
    steps.run(admin::close);
    steps.reportTo(closed);
  }
}
