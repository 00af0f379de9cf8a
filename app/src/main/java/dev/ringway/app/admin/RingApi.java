package dev.ringway.app.admin;

import static dev.ringway.app.admin.Order.required;

import dev.ringway.app.config.Addresses;
import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.RingStatus;
import dev.ringway.handover.Steward;
import dev.ringway.handover.survey.Plan;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.RingState;
import dev.ringway.router.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The admin API of one pool. A faulty order throws {@link IllegalArgumentException}. */
public final class RingApi {
  /** What can be posted. */
  public enum Action {
    ADD,
    REMOVE,
    WEIGHT,
    APPLY,
    ABORT,
    RATE,
    ACCEPT,
    WIPE
  }

  private static final long MAX_RATE = Integer.MAX_VALUE;

  private final Route route;
  private final RingControl control;
  private final Reporter reporter;
  private @Nullable Whereabouts whereabouts;

  public RingApi(Route route, RingControl control) {
    this.route = route;
    this.control = control;
    reporter = new Reporter(pool(), control);
  }

  public String pool() {
    return route.pool().name();
  }

  PoolSettings settings() {
    return route.pool();
  }

  /** What its changes and keys need in a process that has no token. */
  @Nullable String password() {
    String shared = route.pool().access().ringPassword();
    Credentials ofClients = route.credentials();
    return shared != null || ofClients == null ? shared : ofClients.password();
  }

  RingState state() {
    return control.status().state();
  }

  synchronized Location locate(byte[] key) {
    RingState state = state();
    if (whereabouts == null || !whereabouts.now().state().equals(state)) {
      whereabouts = Whereabouts.in(state);
    }
    return whereabouts.locate(pool(), key);
  }

  public RingReport report() {
    return reporter.report();
  }

  Outcome carryOut(Action action, Order order) {
    return switch (action) {
      case ADD, REMOVE, WEIGHT, APPLY -> planOrBegin(change(action, order), order);
      case ABORT -> Outcome.of(pool(), act(order).abort(), null);
      case RATE -> done(() -> act(order).setRate(rate(required(order.rate, "rate"))));
      case ACCEPT -> done(() -> act(order).accept(required(order.server, "server")));
      case WIPE -> done(() -> act(order).wipe(required(order.server, "server")));
    };
  }

  private Outcome planOrBegin(UnaryOperator<RingState> change, Order order) {
    long rate = rate(Objects.requireNonNullElse(order.rate, RingRecord.DEFAULT_RATE));
    if (order.plan) {
      Plan plan = steward().plan(change, order.wipe);
      RingStatus now = control.status();
      RingState planned = change.apply(now.state());
      // A newcomer has just answered the planner.
      Map<String, RingStatus.Health> health = new HashMap<>(now.health());
      planned
          .servers()
          .forEach(it -> health.putIfAbsent(it.address(), RingStatus.Health.ANSWERING));
      return Outcome.of(pool(), now.state(), plan).withServers(reporter.members(health, planned));
    }
    Steward.Begun begun = steward().begin(change, order.wipe, rate);
    return Outcome.of(pool(), begun.state(), begun.plan());
  }

  UnaryOperator<RingState> change(Action action, Order order) {
    if (action == Action.APPLY) {
      List<Server> servers = required(order.servers, "servers").stream().map(this::server).toList();
      Placement asked = order.placement == null ? null : order.placement.toPlacement();
      return state ->
          Changes.apply(state, asked != null ? asked : state.members().placement(), servers);
    }
    String named = required(order.server, "server");
    if (action == Action.ADD) {
      Server server = server(new Order.Listed(named, order.name, order.weight));
      return state -> Changes.add(state, server);
    }
    if (action == Action.WEIGHT) {
      int weight = required(order.weight, "weight");
      return state -> Changes.reweight(state, named, weight);
    }
    return state -> Changes.remove(state, named);
  }

  private Server server(Order.@Nullable Listed listed) {
    Server server = required(listed, "address").toServer();
    if (route.listeners().values().stream()
        .anyMatch(listener -> Addresses.reaches(server, listener.address()))) {
      throw Changes.refusal(
          "use " + server.address(),
          "that is where this pool's clients connect",
          "Give the address of a cache server");
    }
    return server;
  }

  private static long rate(long rate) {
    if (rate < 0 || rate > MAX_RATE) {
      throw new IllegalArgumentException(
          "the rate is %d; use 1 to %d, or 0 for no limit".formatted(rate, MAX_RATE));
    }
    return rate;
  }

  private Outcome done(Runnable order) {
    order.run();
    return Outcome.of(pool(), state(), null);
  }

  /** Whoever asks only for a plan must never get the deed. */
  private Steward act(Order order) {
    if (order.plan) {
      throw new IllegalArgumentException("only add, remove, weight and apply have a plan");
    }
    return steward();
  }

  private Steward steward() {
    return control
        .steward()
        .orElseThrow(
            () ->
                Changes.refusal(
                    "change the ring",
                    "this router has no coordinator",
                    "Restart it with --zookeeper embedded, or --zookeeper HOST:PORT"));
  }
}
