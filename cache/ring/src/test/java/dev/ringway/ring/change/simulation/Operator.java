package dev.ringway.ring.change.simulation;

import dev.ringway.ring.Distribution;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Change;
import dev.ringway.ring.change.ChangeRefusedException;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import java.util.List;
import java.util.stream.IntStream;

/** Asks for changes and aborts at random, and takes no for an answer. */
final class Operator {
  private static final List<Distribution> DISTRIBUTIONS =
      List.of(Distribution.RENDEZVOUS, Distribution.MODULO, Distribution.MODULA);
  private static final int ADDRESSES = 7;

  private final World world;

  Operator(World world) {
    this.world = world;
    for (int i = 1; i <= ADDRESSES; i++) {
      String address = server(i).address();
      world.nodes.put(address, new NodeModel(new Host(world, address)));
    }
  }

  /** Ketama is rare, since its ring takes longer to build than a run takes. */
  Ring anyRing(int leastServers) {
    Distribution distribution = world.oneIn(20) ? Distribution.KETAMA : world.pick(DISTRIBUTIONS);
    int first = world.between(0, ADDRESSES);
    List<Server> servers =
        IntStream.range(first, first + world.between(leastServers, 6))
            .mapToObj(i -> server(1 + i % ADDRESSES))
            .toList();
    return Ring.of(Placement.of(distribution), servers);
  }

  void runUntil(long end, CoordinatorModel coordinator) {
    coordinator.host.every(
        70,
        () -> {
          RingState state = coordinator.state();
          int odds = state.step() == null ? 2 : state.step() == Step.MOVE ? 6 : 30;
          if (world.now() < end && state.leader() != null && world.oneIn(odds)) {
            try {
              coordinator.store(state.step() == null ? anyChange(state) : abort(state));
            } catch (ChangeRefusedException e) {
              world.log(e::getMessage);
            }
          }
        });
  }

  private RingState anyChange(RingState state) {
    String member = world.pick(state.members().addresses());
    return switch (world.between(0, 3)) {
      case 0 -> Changes.add(state, server(world.between(1, ADDRESSES)));
      case 1 -> Changes.remove(state, member);
      case 2 -> Changes.reweight(state, member, world.between(1, 4));
      default -> {
        Ring ring = anyRing(1);
        yield Changes.apply(state, ring.placement(), ring.servers());
      }
    };
  }

  private RingState abort(RingState state) {
    if (world.bug != Bug.ABORT_AS_PLAIN_REVERSE || state.step() != Step.MOVE) {
      return Changes.abort(state);
    }
    Change back = new Change(state.source(), Step.PREPARE, false);
    return new RingState(
        state.cluster(),
        state.epoch() + 1,
        state.destination(),
        state.leader(),
        back,
        state.fenced());
  }

  private static Server server(int number) {
    return new Server("node" + number, 1, 1, null);
  }
}
