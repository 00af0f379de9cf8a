package dev.ringway.pool;

import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Ring;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Changes;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.StateFormat;
import dev.ringway.transport.Address;
import dev.ringway.transport.Loop;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What all threads share of one pool: its ring, and what is known of each server's health. */
public final class Pool implements AutoCloseable {
  private final PoolSettings settings;
  private final Membership membership;
  private final PoolCounts counts;
  private final Map<String, ServerHealth> health = new ConcurrentHashMap<>();
  private @Nullable Markers markers;

  /** Serves the listed servers, and follows the ring that their markers name, if they have any. */
  public Pool(PoolSettings settings) {
    this(
        settings,
        RingState.unmarked(
            Ring.of(settings.placement(), settings.servers()),
            settings.data() == PoolSettings.Data.STORE));
  }

  /** Serves a stored ring, whatever servers the settings list. */
  public Pool(PoolSettings settings, RingState state) {
    this.settings = settings;
    membership = new Membership(settings.name(), state);
    counts = new PoolCounts(membership);
  }

  /**
   * Returns the newest state in the markers of the listed servers, and of those that they list.
   * Blocks for a few seconds at most.
   */
  public static Optional<RingState> findMarkedState(PoolSettings settings, Loop loop) {
    Pool pool = new Pool(settings);
    Markers once = new Markers(pool, loop);
    try {
      RingState known;
      do {
        known = pool.membership.state();
        known.servers().stream().map(server -> once.read(server.address())).toList().stream()
            .flatMap(text -> text.join().stream())
            .flatMap(text -> Stream.ofNullable(Marker.parse(text).state()))
            .forEach(pool.membership::learnIfOurs);
      } while (pool.membership.state().epoch() > known.epoch());
      return Optional.of(known).filter(RingState::isStored);
    } catch (StateFormat.Unreadable unreadable) {
      throw Changes.refusal(
          "serve pool '" + settings.name() + "'",
          "a server's marker cannot be read: " + unreadable.getMessage(),
          "Or delete the key " + Marker.KEY);
    } finally {
      once.close();
    }
  }

  public static Address addressOf(Server server) {
    return server.isUnixSocket()
        ? new Address.Unix(Path.of(server.host()))
        : new Address.Tcp(server.host(), server.port());
  }

  public PoolSettings settings() {
    return settings;
  }

  public Membership membership() {
    return membership;
  }

  public PoolCounts counts() {
    return counts;
  }

  public ServerHealth health(Server server) {
    return health.computeIfAbsent(
        server.address(), address -> new ServerHealth(settings, server, membership::state));
  }

  void forget(String address) {
    health.remove(address);
  }

  /** Returns the pool's markers, which are read on the first loop that asks for them. */
  public synchronized Markers markers(Loop loop) {
    if (markers == null) {
      markers = new Markers(this, loop);
      markers.start();
    }
    return markers;
  }

  /** Opens a party's links for use on this loop alone. Any thread may call it. */
  public Lane openLane(Loop loop, Protocol protocol) {
    return openPartyLane(loop, LinkMode.of(protocol), settings.preconnect());
  }

  /** The same for a Java client. */
  public Lane openClientLane(Loop loop) {
    markers(loop);
    LinkMode mode = LinkMode.of(settings.backend().ownProtocol());
    return new Lane(this, loop, mode, PartyConduct.CLIENT_TO_SERVER, settings.preconnect()).open();
  }

  /** Opens a party's links in any mode. Each connects at its first request. */
  public Lane openLane(Loop loop, LinkMode mode) {
    return openPartyLane(loop, mode, /* preconnects= */ false);
  }

  private Lane openPartyLane(Loop loop, LinkMode mode, boolean preconnects) {
    markers(loop);
    return new Lane(this, loop, mode, PartyConduct.TO_SERVER, preconnects).open();
  }

  /** Opens the handover's links, which lead straight to each key's owner. */
  public Lane openHandoverLane(Loop loop, LinkMode mode, Conduct conduct) {
    return new Lane(this, loop, mode, conduct, /* preconnects= */ false).open();
  }

  /** Opens a link outside any lane, which stays under this one lease. */
  public ServerLink openLink(
      Loop loop, Server server, LinkMode mode, Conduct conduct, Lease lease) {
    Duration timeout = conduct instanceof PartyConduct ? settings.timeout() : boundedTimeout();
    return new ServerLink(
        loop, Endpoint.ofServer(settings, mode, timeout, health(server)), conduct, lease);
  }

  /** Returns the timeout or, if there is none, the lease: for waits that hold up other keys too. */
  public Duration boundedTimeout() {
    return settings.timeout().isZero() ? membership.state().cluster().lease() : settings.timeout();
  }

  /** Stops reading markers. Lanes are closed by their owners. */
  @Override
  public synchronized void close() {
    if (markers != null) {
      markers.close();
    }
  }
}
