package dev.ringway.ring.change.simulation;

import dev.ringway.ring.Ring;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.View;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One run: nodes, a coordinator, two registered routers and one that lives on markers. The real
 * state machine decides, and small models of its shells obey the rules of its package comment.
 */
final class Simulation {
  private static final int WARM_UP = 1000;
  private static final int TRAFFIC = 5000;
  private static final int LONGEST_RECOVERY = 60_000;

  /** What goes wrong, and so what is promised beyond "no old value" and "every change ends". */
  enum Scenario {
    /** Changes and aborts alone: no lost key, no failed request, exact counters. */
    PLANNED,
    /** The same promises, though the coordinator stops for several leases. */
    COORDINATOR_STOPS,
    /** Every fault, in a cache. */
    CACHE,
    /** Every fault, in a store: no lost key, exact counters. */
    STORE,
    /** Every fault, in a cache whose nodes restart with snapshots, some of them old. */
    RESTARTS;

    boolean mayLoseKeys() {
      return this == CACHE || this == RESTARTS;
    }
  }

  final World world;
  final CoordinatorModel coordinator;
  final List<RouterModel> routers = new ArrayList<>();
  final Clients clients;

  private final Scenario scenario;
  private final Operator operator;

  Simulation(Scenario scenario, World world) {
    this.scenario = scenario;
    this.world = world;
    operator = new Operator(world);
    boolean isStore = scenario == Scenario.STORE || (!scenario.mayLoseKeys() && world.oneIn(2));
    world.canCutOff = isStore || world.oneIn(2);
    Cluster cluster = new Cluster("simulated", isStore, Duration.ofMillis(Membership.LEASE));
    Ring ring = operator.anyRing(scenario.mayLoseKeys() ? 3 : 1);
    coordinator = new CoordinatorModel(world, RingState.first(cluster, ring));
    if (scenario == Scenario.RESTARTS) {
      world.nodes.forEach(
          (address, node) -> world.restarts.put(address, new RestartModel(node, coordinator)));
    }
    for (boolean registers : List.of(true, true, false)) {
      routers.add(new RouterModel(world, coordinator, registers));
    }
    clients = new Clients(world, routers);
    clients.plantLeftovers(View.of(coordinator.state()));
    world.runFor(WARM_UP);
  }

  /** Throws {@link BrokenPromise} if one is. */
  void run() {
    boolean hasFaults = scenario.mayLoseKeys() || scenario == Scenario.STORE;
    clients.runUntil(world.now() + TRAFFIC + 1000);
    // The operator leaves a ring little time between changes, and no snapshot outlasts one.
    if (scenario != Scenario.RESTARTS || world.oneIn(3)) {
      operator.runUntil(world.now() + TRAFFIC, coordinator);
    }
    if (scenario == Scenario.RESTARTS) {
      restartNodes();
    }
    if (hasFaults) {
      new Faults(this).runFor(TRAFFIC);
    } else if (scenario == Scenario.COORDINATOR_STOPS) {
      world.after(world.between(0, TRAFFIC / 2), () -> coordinator.host.pause(TRAFFIC / 2));
    }
    world.runFor(TRAFFIC + (hasFaults ? 3500 : 1000));
    recover();
    clients.history.check(!scenario.mayLoseKeys());
    if (!hasFaults) {
      requireNone(clients.history.failures());
    }
  }

  private void restartNodes() {
    List<String> few = coordinator.state().members().addresses().subList(0, 2);
    for (int left = world.between(2, 8); left > 0; left--) {
      world.after(
          world.between(0, TRAFFIC),
          () ->
              world
                  .restarts
                  .get(world.pick(few))
                  .restart(world.between(10, world.oneIn(4) ? 2500 : 600)));
    }
  }

  /** Kills a router, and starts another. */
  void replace(RouterModel router) {
    if (!router.host.isDead()) {
      router.host.kill();
      routers.set(routers.indexOf(router), new RouterModel(world, coordinator, router.registers));
    }
  }

  /** Waits until the ring has been whole for two leases; then every request must succeed. */
  private void recover() {
    long deadline = world.now() + LONGEST_RECOVERY;
    RingState before;
    do {
      before = coordinator.state();
      if (world.now() > deadline) {
        throw new BrokenPromise("stuck in " + CoordinatorModel.describe(before));
      }
      world.runFor(2 * Membership.LEASE);
    } while (!isWhole(before) || before.epoch() != coordinator.state().epoch());
    List<History.Call> calls = clients.readEverything();
    world.runFor(100);
    requireNone(calls.stream().filter(call -> !call.succeeded()));
  }

  private static boolean isWhole(RingState state) {
    return state.step() == null && state.fenced().isEmpty() && state.members().out().isEmpty();
  }

  private static void requireNone(Stream<History.Call> failures) {
    Optional<History.Call> failure = failures.findFirst();
    if (failure.isPresent()) {
      throw new BrokenPromise("failed request: " + failure.get());
    }
  }
}
