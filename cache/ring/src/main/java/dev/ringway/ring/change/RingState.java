package dev.ringway.ring.change;

import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One epoch of a ring: what the coordinator stores and a marker holds. Every transition returns the
 * next epoch, which counts only once the coordinator has stored it in place of this one. Those that
 * an operator asks for are in {@link Changes}; {@link Leader} makes the others.
 *
 * @param members the ring as it was before the change under way
 * @param leader the one process that may host the handover, or null before the first election
 * @param fenced the addresses of failed servers that nobody may use, and whose keys have no heir
 *     yet; while there are any, the change under way stays in its step
 * @param runs by address, for the nodes in use that save snapshots; none while a change is under
 *     way
 */
public record RingState(
    Cluster cluster,
    long epoch,
    Members members,
    @Nullable String leader,
    @Nullable Change change,
    Set<String> fenced,
    Map<String, RecordedRun> runs) {
  public RingState {
    fenced = Collections.unmodifiableSet(new TreeSet<>(fenced));
    runs = Collections.unmodifiableMap(new TreeMap<>(runs));
  }

  /** With no recorded runs, so that no snapshot from before counts. */
  public RingState(
      Cluster cluster,
      long epoch,
      Members members,
      @Nullable String leader,
      @Nullable Change change,
      Set<String> fenced) {
    this(cluster, epoch, members, leader, change, fenced, Map.of());
  }

  /** Returns the first epoch of a new ring. */
  public static RingState first(Cluster cluster, Ring ring) {
    Members members = new Members(ring.placement(), ring.servers(), Set.of());
    return new RingState(cluster, 1, members, null, null, Set.of());
  }

  /** Returns the state of a fixed list of servers, which any stored state replaces. */
  public static RingState unmarked(Ring ring, boolean isStore) {
    Members members = new Members(ring.placement(), ring.servers(), Set.of());
    return new RingState(new Cluster("", isStore, Cluster.LEASE), 0, members, null, null, Set.of());
  }

  /** Whether a coordinator has stored this state, rather than a party made it from a fixed list. */
  public boolean isStored() {
    return epoch > 0;
  }

  /** Returns the step of the change under way, or null if there is none. */
  public @Nullable Step step() {
    return change == null ? null : change.step();
  }

  /** Returns the members that keys move from. */
  public Members source() {
    return change != null && change.aborted() ? change.target() : members;
  }

  /** Returns the members that the ring will have when the change under way, if any, has ended. */
  public Members destination() {
    return change != null && !change.aborted() ? change.target() : members;
  }

  /** Returns the addresses whose markers can renew a lease in this epoch, out or not. */
  public List<String> voters() {
    return footing().addresses();
  }

  /** Returns the servers of the ring, and then those at addresses that the change brings in. */
  public List<Server> servers() {
    if (change == null) {
      return members.servers();
    }
    Set<String> known = Set.copyOf(members.addresses());
    Stream<Server> added =
        change.target().servers().stream().filter(server -> !known.contains(server.address()));
    return Stream.concat(members.servers().stream(), added).toList();
  }

  /** The members that the ring can still fall back on. */
  Members footing() {
    return step() == Step.RELEASE ? destination() : members;
  }

  /** The addresses on either side of the change that are neither out nor fenced. */
  public List<String> inUse() {
    return Stream.concat(source().addressesIn().stream(), destination().addressesIn().stream())
        .distinct()
        .filter(address -> !fenced.contains(address))
        .toList();
  }

  /** Whether the data of this run of the server is known to be current. */
  public boolean vouchesFor(String address, String run) {
    RecordedRun recorded = runs.get(address);
    return recorded != null && recorded.id().equals(run);
  }

  /** Whether the node has said that it is stopping, and has not been admitted again. */
  public boolean isRestarting(String address) {
    RecordedRun recorded = runs.get(address);
    return recorded != null && recorded.isRestarting();
  }

  RingState withRuns(Map<String, RecordedRun> next) {
    return new RingState(cluster, epoch + 1, members, leader, change, fenced, next);
  }

  RingState withLeader(String name) {
    return new RingState(cluster, epoch + 1, members, name, change, fenced, runs);
  }

  RingState withChange(@Nullable Change next) {
    return new RingState(cluster, epoch + 1, members, leader, next, fenced);
  }

  RingState withFenced(Set<String> next) {
    Map<String, RecordedRun> rest = new TreeMap<>(runs);
    rest.keySet().removeAll(next);
    return new RingState(cluster, epoch + 1, members, leader, change, next, rest);
  }

  /** Goes to the next step, or ends the change. */
  RingState advance() {
    if (change == null || !fenced.isEmpty()) {
      throw new IllegalStateException("no change can advance in " + this);
    }
    return switch (change.step()) {
      case PREPARE -> withChange(change.at(Step.GATHER));
      case GATHER -> withChange(change.at(Step.MOVE));
      case MOVE -> withChange(change.at(Step.RELEASE));
      case RELEASE -> new RingState(cluster, epoch + 1, destination(), leader, null, fenced);
    };
  }
}
