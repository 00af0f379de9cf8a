package dev.ringway.ring.change.simulation;

/** A router process: a party that serves clients and, if it is registered, may be elected. */
final class RouterModel {
  final Host host;
  final boolean registers;
  final Membership membership;
  final PoolModel pool;
  final LeaderModel leader;

  RouterModel(World world, CoordinatorModel coordinator, boolean registers) {
    this.registers = registers;
    host = new Host(world, "router" + world.routers.size());
    membership = new Membership(host, coordinator, registers, this::switchEpoch);
    pool = new PoolModel(host, membership);
    leader = new LeaderModel(host, membership);
    world.routers.put(host.name, this);
  }

  private void switchEpoch() {
    pool.switchEpoch();
    leader.switchEpoch();
  }
}
