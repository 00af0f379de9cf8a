package dev.ringway.ring.change.simulation;

import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import java.util.ArrayList;
import java.util.List;

/** Breaks things, at random times and just after new epochs. Each run has its own mix. */
final class Faults {
  private enum Fault {
    CRASH_NODE,
    PAUSE_NODE,
    EVICT_MARKER,
    RESET_CONNECTION,
    CRASH_ROUTER,
    PAUSE_ROUTER,
    PART_ROUTER_FROM_NODES,
    PART_ROUTER_FROM_COORDINATOR,
    PART_ROUTERS,
    SPLIT_NETWORK,
    STALL_CONNECTIONS,
    PAUSE_COORDINATOR,
    EXPIRE_LEADER
  }

  private final Simulation simulation;
  private final World world;
  private final CoordinatorModel coordinator;
  private final List<Fault> mix = new ArrayList<>();

  Faults(Simulation simulation) {
    this.simulation = simulation;
    world = simulation.world;
    coordinator = simulation.coordinator;
    for (int kinds = world.between(2, 5); kinds > 0; kinds--) {
      mix.add(world.pick(List.of(Fault.values())));
    }
  }

  void runFor(int duration) {
    long end = world.now() + duration;
    world.stallOdds = world.pick(List.of(0, 0, 2000, 500, 200));
    world.lagOdds = world.pick(List.of(0, 100, 20, 8));
    world.after(
        duration,
        () -> {
          world.stallOdds = 0;
          world.lagOdds = 0;
        });
    for (int faults = world.between(0, 4); faults > 0; faults--) {
      world.after(world.between(0, duration), this::strike);
    }
    coordinator.onNewEpoch =
        () -> {
          if (world.now() < end && world.oneIn(coordinator.state().step() == Step.MOVE ? 2 : 4)) {
            world.after(world.between(0, 80), this::strike);
          }
        };
  }

  /** Hits one node and one router, up to three times in quick succession. */
  private void strike() {
    RingState state = coordinator.state();
    NodeModel node = world.nodes.get(world.pick(state.servers()).address());
    RouterModel router = anyRouter(state);
    world.rush();
    for (int blows = world.between(1, 3); blows > 0; blows--) {
      world.after(world.between(0, 60), () -> inflict(world.pick(mix), node, router));
    }
  }

  private void inflict(Fault fault, NodeModel node, RouterModel router) {
    RingState state = coordinator.state();
    Host host = router.host;
    int duration = world.oneIn(3) ? world.between(10, 300) : world.between(300, 3000);
    world.log(() -> "%s (%s, %s, %d ms)".formatted(fault, node.host.name, host.name, duration));
    switch (fault) {
      case CRASH_NODE -> {
        if (world.restarts.isEmpty()) {
          node.crash(state.cluster().isStore(), duration);
        } else {
          world.restarts.get(node.host.name).restart(duration);
        }
      }
      case PAUSE_NODE -> node.host.pause(duration);
      case EVICT_MARKER -> node.marker = null;
      case RESET_CONNECTION -> node.host.connections().forEach(Connection::reset);
      case CRASH_ROUTER -> simulation.replace(router);
      case PAUSE_ROUTER -> host.pause(duration);
      case PART_ROUTER_FROM_NODES -> {
        host.partFrom(node.host, duration);
        world.nodes.values().stream()
            .filter(other -> world.oneIn(4))
            .forEach(other -> host.partFrom(other.host, duration));
      }
      case PART_ROUTER_FROM_COORDINATOR -> host.partFrom(coordinator.host, duration);
      case PART_ROUTERS -> host.partFrom(anyRouter(state).host, duration);
      case STALL_CONNECTIONS ->
          node.host.connections().stream()
              .filter(connection -> world.oneIn(3))
              .forEach(connection -> connection.stall(duration));
      case SPLIT_NETWORK -> split(host, node.host, duration);
      case PAUSE_COORDINATOR -> coordinator.host.pause(duration);
      case EXPIRE_LEADER -> {
        coordinator.expireLeader();
        world.routers.get(state.leader()).host.partFrom(coordinator.host, duration);
      }
    }
  }

  /** Cuts a router, a node and perhaps more nodes off from everything else. */
  private void split(Host router, Host node, int duration) {
    List<Host> island = new ArrayList<>(List.of(router, node));
    List<Host> rest = new ArrayList<>(List.of(coordinator.host));
    world.nodes.values().forEach(each -> (world.oneIn(6) ? island : rest).add(each.host));
    simulation.routers.forEach(each -> rest.add(each.host));
    rest.removeAll(island);
    island.forEach(inside -> rest.forEach(outside -> inside.partFrom(outside, duration)));
  }

  private RouterModel anyRouter(RingState state) {
    RouterModel leader = world.routers.get(state.leader());
    return !leader.host.isDead() && world.oneIn(2) ? leader : world.pick(simulation.routers);
  }
}
