package dev.ringway.app;

import dev.ringway.app.admin.AdminServer;
import dev.ringway.app.admin.Balancer;
import dev.ringway.app.admin.BalancerApi;
import dev.ringway.app.admin.EdgeApi;
import dev.ringway.app.admin.RingApi;
import dev.ringway.app.admin.RingControl;
import dev.ringway.app.admin.WatchedApi;
import dev.ringway.app.config.BrokerPlan;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.config.EdgePlan;
import dev.ringway.app.coordination.Coordination;
import dev.ringway.app.coordination.CoordinationSettings;
import dev.ringway.app.coordination.SharedServers;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.UserException;
import dev.ringway.app.queue.EdgeQueues;
import dev.ringway.app.queue.EmbeddedBroker;
import dev.ringway.edge.Edge;
import dev.ringway.edge.queue.RequestQueue;
import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.change.ChangeRefusedException;
import dev.ringway.router.Route;
import dev.ringway.router.Router;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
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
  private final Map<String, Pool> pools = new HashMap<>();
  private final List<String> readyLines = new ArrayList<>();

  /** The last to start is the first to stop. */
  private final Deque<Runnable> stops = new ArrayDeque<>();

  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private final List<BalancerApi> balancers = new ArrayList<>();

  private Servers(Configuration configuration, Control control) {
    this.configuration = configuration;
    this.control = control;
  }

  /** Serves until the process is told to end. */
  static void serve(Configuration configuration, Control control, Exposure exposure) {
    exposure.check(configuration, control);
    MemoryLimits.ofThisJvm().requireRoomFor(configuration);
    configuration.notes().forEach(note -> LOG.warn("{}", note));
    Servers servers = new Servers(configuration, control);
    Runtime.getRuntime().addShutdownHook(new Thread(servers::close, "ringway-stop"));
    servers.start();
    System.out.print(ReadyMessage.of(configuration, servers.pools, servers.readyLines));
    servers.closed.join();
  }

  private synchronized void start() {
    try {
      EventLoops loops = EventLoops.start("ringway", configuration.threads());
      stops.push(loops::close);
      for (NodeSettings node : configuration.nodes().values()) {
        stops.push(Node.start(node, loops)::close);
      }
      startBroker();
      startEdge(loops);
      configuration.balancers().forEach((name, starter) -> adopt(name, starter.apply(loops)));
      CoordinationSettings coordination = control.coordination();
      if (coordination == null) {
        routeAlone(loops);
      } else {
        SharedServers.refuse(configuration.routes().stream().map(Route::pool).toList());
        routeCoordinated(new Coordination(coordination, stops::push), loops);
      }
    } catch (ListenException e) {
      String setBy =
          configuration.originOf(e.address()).map(at -> " It is set by " + at + ".").orElse("");
      throw new UserException(e.getMessage() + setBy);
    } catch (IllegalArgumentException | ChangeRefusedException e) {
      throw new UserException(String.valueOf(e.getMessage()));
    }
  }

  private void startBroker() {
    Path folder = configuration.brokerDirectory();
    if (folder != null && configuration.broker() instanceof BrokerPlan.Embedded plan) {
      EmbeddedBroker broker =
          new EmbeddedBroker(plan, folder, configuration.originOf(plan.listen()).orElseThrow());
      stops.push(broker::close);
      readyLines.add(broker.describe());
    }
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
      stops.push(edge::close);
      balancers.add(new EdgeApi(edge, plan.reader()));
    }
  }

  private void adopt(String name, Balancer balancer) {
    stops.push(balancer::close);
    balancers.add(new WatchedApi(name, balancer));
    balancer.listeners().forEach(listener -> readyLines.add(name + " on " + listener));
  }

  private void routeAlone(EventLoops loops) {
    configuration.uncoordinatedNotes().forEach(note -> LOG.warn("{}", note));
    route(Pool::new, loops);
    if (control.adminPort() != null || !balancers.isEmpty()) {
      openAdminPort(RingControl::readOnly);
    }
  }

  private void routeCoordinated(Coordination coordination, EventLoops loops) {
    route(settings -> coordination.join(settings, loops.loops().get(0)), loops);
    readyLines.addAll(coordination.describe());
    openAdminPort(
        pool -> coordination.steward(pool, configuration.handoverIdentity(pool.settings().name())));
  }

  /** Makes every pool before any port opens, so that no client meets a pool without a lease. */
  private void route(Function<PoolSettings, Pool> maker, EventLoops loops) {
    for (Route route : configuration.routes()) {
      pools.put(route.pool().name(), maker.apply(route.pool()));
    }
    stops.push(Router.start(configuration.routes(), this::pool, loops)::close);
  }

  private Pool pool(PoolSettings settings) {
    return Objects.requireNonNull(pools.get(settings.name()));
  }

  private void openAdminPort(Function<Pool, RingControl> controls) {
    List<RingApi> apis = new ArrayList<>();
    for (Route route : configuration.routes()) {
      apis.add(new RingApi(route, controls.apply(pool(route.pool()))));
    }
    int port = Objects.requireNonNullElse(control.adminPort(), AdminServer.DEFAULT_PORT);
    try {
      AdminServer admin = new AdminServer(port, apis, balancers);
      stops.push(admin::close);
      String flag = port == AdminServer.DEFAULT_PORT ? "" : " --admin " + admin.address();
      String command = apis.isEmpty() && !balancers.isEmpty() ? balancers.get(0).name() : "ring";
      readyLines.add(
          "admin API on %s: ringway %s status%s".formatted(admin.address(), command, flag));
    } catch (IOException e) {
      if (control.adminPort() != null) {
        throw new Origin("--admin-port")
            .problem("cannot listen on %d (%s); give another port".formatted(port, e.getMessage()));
      }
      LOG.warn(
          "Port {} is taken, so this process has no admin API, and other commands will not reach"
              + " it. To have one, give --admin-port",
          port);
    }
  }

  @Override
  public synchronized void close() {
    while (!stops.isEmpty()) {
      stops.pop().run();
    }
    closed.complete(null);
  }
}
