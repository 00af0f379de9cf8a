package dev.ringway.app.admin;

import dev.ringway.cluster.Progress;
import dev.ringway.handover.RingStatus;
import dev.ringway.handover.Steward;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.router.Route;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/** A pool that takes no orders, and shows given states one after another. It dials no server. */
public final class ScriptedRing implements RingControl {
  public static final List<Server> SERVERS =
      List.of(server("a", 1), server("b", 2), server("c", 3));
  public static final RingState CALM =
      RingState.first(new Cluster("id", false, Cluster.LEASE), Ring.of(Placement.DEFAULT, SERVERS));

  private final Queue<RingState> states;

  public ScriptedRing(RingState... states) {
    this.states = new ArrayDeque<>(List.of(states));
  }

  public static Server server(String name, int port) {
    return new Server("127.0.0.1", port, 1, name);
  }

  public static PoolSettings pool(String name, List<Server> servers, PoolSettings.Data data) {
    return pool(name, Backend.RINGWAY, servers, data);
  }

  static PoolSettings pool(
      String name, Backend kind, List<Server> servers, PoolSettings.Data data) {
    return pool(name, kind, servers, data, PoolAccess.OPEN);
  }

  private static PoolSettings pool(
      String name, Backend kind, List<Server> servers, PoolSettings.Data data, PoolAccess access) {
    return new PoolSettings(
        name,
        kind,
        Placement.DEFAULT,
        servers,
        data,
        PoolSettings.DEFAULT_TIMEOUT,
        0,
        false,
        false,
        true,
        access);
  }

  /** Returns the answer to an order that began this state. */
  public static Outcome begun(RingState state) {
    return Outcome.of("main", state, null);
  }

  public RingApi api(String name) {
    return api(name, PoolAccess.OPEN, null);
  }

  RingApi api(String name, PoolAccess access, Credentials ofClients) {
    ListenSettings listener = ListenSettings.on(Address.loopback(99));
    return new RingApi(
        new Route(
            pool(name, Backend.RINGWAY, SERVERS, PoolSettings.Data.CACHE, access),
            Map.of(Protocol.RESP, listener),
            ofClients),
        this);
  }

  @Override
  public RingStatus status() {
    RingState state = states.size() > 1 ? states.remove() : states.element();
    return new RingStatus(
        state,
        Map.of(
            "127.0.0.1:1", RingStatus.Health.ANSWERING, "127.0.0.1:2", RingStatus.Health.OLD_DATA),
        state.change() == null
            ? Progress.NONE
            : new Progress(state.epoch(), 2500, 10_000, 100, "d is full"),
        5000,
        2,
        true);
  }

  @Override
  public boolean leadsHere() {
    return true;
  }

  @Override
  public Optional<Steward> steward() {
    return Optional.empty();
  }
}
