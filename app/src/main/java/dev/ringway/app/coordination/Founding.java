package dev.ringway.app.coordination;

import dev.ringway.app.input.Origin;
import dev.ringway.cluster.Coordinator;
import dev.ringway.pool.Marker;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.Members;
import dev.ringway.ring.change.RingState;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Decides which ring a pool starts with: the stored one, the one in the servers' markers, or a new
 * one from the configured list.
 *
 * @param markers reads the newest state that the listed servers hold
 * @param notes takes each line for the operator
 */
record Founding(
    Coordinator coordinator,
    CoordinationSettings settings,
    PoolSettings pool,
    Supplier<Optional<RingState>> markers,
    Consumer<String> notes) {
  /** More epochs than the lost ZooKeeper can have stored without any marker showing one. */
  private static final long TAKE_OVER_LEAP = 1000;

  /** Returns the stored ring, having stored one if need be. */
  RingState ring() {
    // Markers first: read later, they could be ahead of the stored state without anything lost.
    Optional<RingState> marked = settings.takeOver() ? markers.get() : Optional.empty();
    Optional<RingState> stored = coordinator.stored(pool.name());
    RingState found =
        stored.isPresent() ? resume(stored.get(), marked) : coordinator.found(pool.name(), first());
    RingState state = coordinator.lock(pool.name(), () -> trusted(found));
    noteOtherList(state);
    return withConfiguredData(state);
  }

  /** Returns the ring to serve while ZooKeeper is silent, if the servers know it. */
  Optional<RingState> markedRing() {
    Optional<RingState> marked = markers.get();
    marked.ifPresent(
        state -> {
          note("starts from the ring that its servers remember, since ZooKeeper does not answer");
          noteOtherList(state);
        });
    return marked;
  }

  /** Unlike an open ZooKeeper, the file and the listed servers are the operator's. */
  private List<RingState> trusted(RingState found) {
    if (settings.takeOver()) {
      return List.of(found);
    }
    RingState listed = RingState.first(found.cluster(), Ring.of(pool.placement(), pool.servers()));
    return Stream.concat(Stream.of(listed), markers.get().stream()).toList();
  }

  private RingState resume(RingState stored, Optional<RingState> marked) {
    if (marked.isPresent() && supersedes(marked.get(), stored)) {
      return coordinator.foundAnew(pool.name(), stored, takenOver(marked.get()));
    }
    boolean isOfAnotherSetUp =
        settings.isEmbedded()
            && !sharesAServer(stored)
            && coordinator.first(pool.name()).filter(this::sharesAServer).isEmpty();
    if (!isOfAnotherSetUp) {
      return stored;
    }
    RingState founded = coordinator.foundAnew(pool.name(), stored, first());
    note(
        "starts a new ring, since the one in the data directory has none of its servers. The old"
            + " one is kept as a backup");
    return founded;
  }

  private static boolean supersedes(RingState marked, RingState stored) {
    return !marked.cluster().id().equals(stored.cluster().id()) || marked.epoch() > stored.epoch();
  }

  private boolean sharesAServer(RingState state) {
    return state.servers().stream()
        .map(Server::address)
        .anyMatch(address -> pool.servers().stream().anyMatch(s -> s.address().equals(address)));
  }

  private RingState first() {
    RingState marked = markers.get().orElse(null);
    if (marked == null) {
      String id = HexFormat.of().toHexDigits(new SecureRandom().nextInt());
      return RingState.first(
          new Cluster(id, isStore(), settings.lease()), Ring.of(pool.placement(), pool.servers()));
    }
    // Another router of the same ZooKeeper may have founded the ring a moment ago.
    Optional<RingState> stored = coordinator.stored(pool.name());
    if (stored.isPresent() && !supersedes(marked, stored.get())) {
      return stored.get();
    }
    if (!settings.takeOver()) {
      throw origin()
          .problem(
              ("its servers belong to the cluster %s, which this ZooKeeper does not know. To join"
                      + " that cluster, give its --zookeeper or --data-dir. If its ZooKeeper is"
                      + " lost, start once with --take-over; if that still exists, first stop the"
                      + " routers that use it. To start anew, delete the key %s on each server")
                  .formatted(marked.cluster().id(), Marker.KEY));
    }
    return takenOver(marked);
  }

  private RingState takenOver(RingState marked) {
    note("takes over the cluster %s from its servers' markers".formatted(marked.cluster().id()));
    return later(marked, marked.cluster(), TAKE_OVER_LEAP);
  }

  private void noteOtherList(RingState state) {
    Members members = state.destination();
    boolean sameServers = members.servers().equals(pool.servers());
    if (!sameServers || !members.placement().equals(pool.placement())) {
      note(
          ("uses the stored ring (%d server%s, epoch %d), whose %s from the configuration's."
                  + " 'ringway ring status' shows it, and 'ringway ring apply FILE' adopts a file's")
              .formatted(
                  members.servers().size(),
                  members.servers().size() == 1 ? "" : "s",
                  state.epoch(),
                  sameServers ? "placement differs" : "servers differ"));
    }
  }

  private RingState withConfiguredData(RingState stored) {
    String wanted = isStore() ? "store" : "cache";
    RingState state = stored;
    while (state.cluster().isStore() != isStore()) {
      if (state.change() != null || !state.fenced().isEmpty()) {
        note(
            "cannot become a %s while its ring is changing. Restart this router afterwards"
                .formatted(wanted));
        return state;
      }
      Cluster cluster = new Cluster(state.cluster().id(), isStore(), state.cluster().lease());
      RingState next = later(state, cluster, 1);
      if (coordinator.replace(pool.name(), next)) {
        note("is now a %s, as 'data' says here; set that for every router".formatted(wanted));
        return next;
      }
      state = coordinator.found(pool.name(), state);
    }
    return state;
  }

  private static RingState later(RingState state, Cluster cluster, long epochs) {
    return new RingState(
        cluster,
        state.epoch() + epochs,
        state.members(),
        state.leader(),
        state.change(),
        state.fenced());
  }

  private boolean isStore() {
    return pool.data() == PoolSettings.Data.STORE;
  }

  private void note(String text) {
    notes.accept(origin().say(text));
  }

  private Origin origin() {
    return Origin.pool(pool.name());
  }
}
