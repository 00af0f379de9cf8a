package dev.ringway.app.process;

import dev.ringway.app.admin.Readiness;
import dev.ringway.app.admin.RingApi;
import dev.ringway.app.admin.RingControl;
import dev.ringway.app.admin.Rings;
import dev.ringway.app.config.Configuration;
import dev.ringway.app.coordination.Coordination;
import dev.ringway.app.coordination.CoordinationSettings;
import dev.ringway.app.stats.StatsPort;
import dev.ringway.handover.Steward;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.change.RingState;
import dev.ringway.router.Route;
import dev.ringway.router.Router;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenException;
import dev.ringway.transport.TimeLimit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the pools of a process, their coordination and their router. */
final class Routing {
  private static final Logger LOG = LoggerFactory.getLogger(Routing.class);
  private static final Duration ADMISSION_LIMIT = Duration.ofSeconds(5);

  private final Configuration configuration;
  private final @Nullable CoordinationSettings coordinated;
  private final Readiness readiness;
  private final Consumer<Runnable> stops;
  private final Map<String, Pool> pools = new HashMap<>();
  private final List<RingApi> apis = new ArrayList<>();
  private final List<String> description = new ArrayList<>();
  private Map<String, Steward> stewards = Map.of();
  private @Nullable Router router;

  /** Whatever it starts, it gives {@code stops} a way to stop. */
  Routing(
      Configuration configuration,
      @Nullable CoordinationSettings coordinated,
      Readiness readiness,
      Consumer<Runnable> stops) {
    this.configuration = configuration;
    this.coordinated = coordinated;
    this.readiness = readiness;
    this.stops = stops;
  }

  void start(EventLoops loops) {
    if (coordinated == null) {
      configuration.uncoordinatedNotes().forEach(note -> LOG.warn("{}", note));
      route(Pool::new, loops);
      control(RingControl::readOnly);
      return;
    }
    Coordination coordination = new Coordination(coordinated, stops);
    route(settings -> coordination.join(settings, loops.loops().get(0)), loops);
    description.addAll(coordination.describe());
    control(
        pool -> coordination.steward(pool, configuration.handoverIdentity(pool.settings().name())));
    stewards = coordination.stewards();
    if (configuration.nodes().values().stream().anyMatch(node -> node.restart() != null)) {
      // Whoever is told that the process is ready should find its nodes' keys.
      TimeLimit.after(ADMISSION_LIMIT)
          .await(() -> pools.values().stream().allMatch(Routing::usesRestoredNodes));
    }
  }

  private static boolean usesRestoredNodes(Pool pool) {
    RingState state = pool.membership().state();
    return state.servers().stream()
        .filter(server -> state.runs().containsKey(server.address()))
        .allMatch(server -> pool.health(server).hasCaughtUp());
  }

  /**
   * Lets the clients go, and ends a change that depends on this process. It leads on afterwards.
   */
  void drain(Drain drain) {
    if (router == null || configuration.routes().isEmpty()) {
      return;
    }
    LOG.info(
        "Draining the router, for up to {} s", drain.delay().plus(drain.timeout()).toSeconds());
    stewards.values().forEach(Steward::declineToLead);
    TimeLimit.sleep(drain.delay());
    TimeLimit limit = TimeLimit.after(drain.timeout());
    router.drain(limit);
    for (String pool : pools.keySet()) {
      router.owedNodes(pool).forEach(address -> giveUpOn(pool, address));
    }
    stewards.values().forEach(steward -> steward.finishMoving(limit));
  }

  private void giveUpOn(String pool, String node) {
    Steward steward = stewards.get(pool);
    LOG.warn(
        "Writes to {} of pool '{}' failed, and it has not returned to have their keys deleted. {}",
        node,
        pool,
        steward != null && steward.discardSnapshot(node)
            ? "So the ring will not serve its snapshot"
            : "Its snapshot has their old values; delete that before you start it");
  }

  /** Makes every pool before any port opens, so that no client meets a pool without a lease. */
  private void route(Function<PoolSettings, Pool> maker, EventLoops loops) {
    for (Route route : configuration.routes()) {
      Pool pool = maker.apply(route.pool());
      pools.put(route.pool().name(), pool);
      readiness.require(
          () -> pool.membership().lease().holdsAt(System.nanoTime()),
          "pool '%s' has no lease".formatted(route.pool().name()));
    }
    router = Router.start(configuration.routes(), this::pool, loops);
    stops.accept(router::close);
  }

  private void control(Function<Pool, RingControl> controls) {
    for (Route route : configuration.routes()) {
      apis.add(new RingApi(route, controls.apply(pool(route.pool()))));
    }
  }

  /** Two routers may share a machine, so only a port that was asked for must be free. */
  void openStatsPort(StatsPort.Settings settings, EventLoops loops) {
    try {
      StatsPort port = new StatsPort(settings.address(), router()::figures, loops);
      stops.accept(port::close);
      String reach = settings.isAskedFor() ? "" : "; for other machines, add --stats-addr";
      description.add("twemproxy's statistics on " + port.address() + reach);
    } catch (ListenException taken) {
      if (settings.isAskedFor()) {
        throw taken;
      }
      LOG.warn(
          "Port {} is taken, so this router serves no twemproxy statistics. To have them, give"
              + " --stats-port",
          settings.address().port());
    }
  }

  private Pool pool(PoolSettings settings) {
    return Objects.requireNonNull(pools.get(settings.name()));
  }

  Map<String, Pool> pools() {
    return pools;
  }

  Router router() {
    return Objects.requireNonNull(router);
  }

  Rings rings() {
    return new Rings(apis);
  }

  /** Lines for the ready message. */
  List<String> describe() {
    return description;
  }
}
