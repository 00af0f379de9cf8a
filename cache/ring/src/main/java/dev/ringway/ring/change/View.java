package dev.ringway.ring.change;

import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where each key goes in one epoch. A <i>route</i> is an index into {@link #servers}, {@link
 * #HANDOVER} or {@link #NOBODY}. Immutable, and no lookup allocates.
 */
public final class View {
  /** The endpoint of the epoch's leader. */
  public static final int HANDOVER = -1;

  /** The key's server is fenced: a read misses and a write fails. */
  public static final int NOBODY = -2;

  private final RingState state;
  private final List<Server> servers;
  private final List<String> addresses;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final Set<String> inUse;
  private final boolean[] fenced;
  private final @Nullable Step step;
  private final Owners sources;
  private final Owners destinations;

  /** The ring, if it alone decides every route. */
  private final @Nullable Ring plain;

  private View(RingState state, List<Ring> built) {
    this.state = state;
    servers = state.servers();
    addresses = servers.stream().map(Server::address).toList();
    inUse = Set.copyOf(state.inUse());
    fenced = new boolean[servers.size()];
    for (int i = 0; i < fenced.length; i++) {
      indexes.putIfAbsent(addresses.get(i), i);
      fenced[i] = state.fenced().contains(addresses.get(i));
    }
    step = state.step();
    sources = new Owners(state.source(), indexes, built);
    destinations = step == null ? sources : new Owners(state.destination(), indexes, built);
    plain = step == null && inUse.size() == servers.size() ? sources.ring() : null;
  }

  public static View of(RingState state) {
    return new View(state, List.of());
  }

  /** Returns the view of another epoch, which shares what it can with this one. */
  View next(RingState next) {
    return new View(
        next, List.of(sources.ring(), sources.heirs(), destinations.ring(), destinations.heirs()));
  }

  public RingState state() {
    return state;
  }

  /** Returns what routes stand for. Of servers that share an address, routes name the first. */
  public List<Server> servers() {
    return servers;
  }

  /** Returns the address of the server that a route names, without building it again. */
  public String addressOf(int route) {
    return addresses.get(route);
  }

  /** Returns the first of the servers at a listed address. */
  public Server serverAt(String address) {
    return servers.get(Objects.requireNonNull(indexes.get(address), address));
  }

  /** Returns where a party sends the key. */
  public int routeOf(byte[] key, int offset, int length) {
    return plain != null ? plain.ownerOf(key, offset, length) : detour(key, offset, length);
  }

  /** The same, without hashing again where the key's {@link #fingerprintOf} is enough. */
  public int routeOf(byte[] key, int offset, int length, long fingerprint) {
    return plain != null ? plain.ownerOf(fingerprint) : detour(key, offset, length);
  }

  /** See {@link Ring#fingerprintOf}. It outlasts every change that keeps the placement. */
  public long fingerprintOf(byte[] key, int offset, int length) {
    return (plain != null ? plain : sources.ring()).fingerprintOf(key, offset, length);
  }

  private int detour(byte[] key, int offset, int length) {
    if (step != Step.GATHER && step != Step.MOVE) {
      return ownerOf(key, offset, length);
    }
    int source = sources.of(key, offset, length);
    int destination = destinations.of(key, offset, length);
    if (fenced[source] || (step == Step.MOVE && fenced[destination])) {
      return NOBODY;
    }
    return source == destination ? source : HANDOVER;
  }

  /** Returns the server on which the handover runs a command on any key, or {@link #NOBODY}. */
  public int ownerOf(byte[] key, int offset, int length) {
    if (step == Step.MOVE && fenced[sources.of(key, offset, length)]) {
      return NOBODY;
    }
    Owners owners = step == null || step.isBeforeMove() ? sources : destinations;
    int owner = owners.of(key, offset, length);
    return fenced[owner] ? NOBODY : owner;
  }

  /** Returns the server from which the handover first moves the key, or {@link #NOBODY}. */
  public int sourceOf(byte[] key, int offset, int length) {
    if (step != Step.MOVE) {
      return NOBODY;
    }
    int source = sources.of(key, offset, length);
    int destination = destinations.of(key, offset, length);
    return source == destination || fenced[source] || fenced[destination] ? NOBODY : source;
  }

  /** Whether the server is listed, and neither out nor fenced. If not, nobody waits for it. */
  public boolean uses(String address) {
    return inUse.contains(address);
  }

  /** Whether a copy of the key on this server would be served, now or later in the change. */
  boolean trusts(String address, byte[] key, int offset, int length) {
    int server = indexes.getOrDefault(address, NOBODY);
    return (step != Step.RELEASE && server == sources.of(key, offset, length))
        || (step != Step.PREPARE && server == destinations.of(key, offset, length));
  }
}
