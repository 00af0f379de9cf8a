package dev.ringway.app.coordination;

import dev.ringway.app.admin.RingControl;
import dev.ringway.app.input.Failure;
import dev.ringway.app.input.Origin;
import dev.ringway.app.input.UserException;
import dev.ringway.cluster.Coordinator;
import dev.ringway.cluster.CoordinatorException;
import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.Steward;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolSettings;
import dev.ringway.ring.change.RingState;
import dev.ringway.transport.Address;
import dev.ringway.transport.Loop;
import dev.ringway.transport.TlsIdentity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A process's part in changing its rings. It is set up by one thread. */
public final class Coordination {
  private static final Logger LOG = LoggerFactory.getLogger(Coordination.class);

  private final CoordinationSettings settings;
  private final Consumer<Runnable> stops;
  private final HandoverReach reach;
  private final String zooKeeper;
  private final List<String> otherPasswords;

  /** A session for each password, since a ring is locked for all that its session has given. */
  private final Map<Optional<String>, Coordinator> coordinators = new HashMap<>();

  private final Map<Pool, RingRecord> records = new HashMap<>();
  private final Map<String, Steward> stewards = new HashMap<>();
  private boolean hasWaitedInVain;

  /** Whatever it starts, now or later, it gives {@code stops} a way to end. */
  public Coordination(CoordinationSettings settings, Consumer<Runnable> stops) {
    this.settings = settings;
    this.stops = stops;
    reach = HandoverReach.of(settings.handover());
    otherPasswords = new ArrayList<>(settings.previousPasswords());
    zooKeeper = Objects.requireNonNullElseGet(settings.ensemble(), this::startEmbedded);
  }

  private Coordinator connect(Optional<String> password) {
    Coordinator coordinator =
        new Origin("--zookeeper")
            .check(() -> Coordinator.connect(zooKeeper, password.orElse(null), otherPasswords));
    stops.accept(coordinator::close);
    return coordinator;
  }

  private String startEmbedded() {
    EmbeddedZooKeeper server =
        EmbeddedZooKeeper.start(settings.dataDirectory(), settings.embeddedPort());
    stops.accept(server::close);
    otherPasswords.add(server.ownersPassword());
    return server.address().toString();
  }

  /** Returns a pool that follows its stored ring, and has a lease if ZooKeeper answers. */
  public Pool join(PoolSettings configured, Loop loop) {
    Coordinator coordinator =
        coordinators.computeIfAbsent(
            Optional.ofNullable(configured.access().ringPassword()), this::connect);
    Founding founding =
        new Founding(
            coordinator,
            settings,
            configured,
            () -> Pool.findMarkedState(configured, loop),
            note -> LOG.warn("{}", note));
    Pool pool = new Pool(configured, ring(founding));
    RingRecord record = coordinator.join(configured.name(), pool.membership(), reach.here());
    records.put(pool, record);
    if (record.isConnected()) {
      record.read().exceptionally(lostAgain -> pool.membership().state()).join();
    }
    return pool;
  }

  private RingState ring(Founding founding) {
    String pool = founding.pool().name();
    Coordinator coordinator = founding.coordinator();
    // One wait for a silent ZooKeeper is enough, however many pools there are.
    if (!hasWaitedInVain || coordinator.isConnected()) {
      try {
        if (!settings.isEmbedded()) {
          reach.requireMutual(pool, () -> coordinator.parties(pool));
        }
        return founding.ring();
      } catch (CoordinatorException e) {
        if (coordinator.isConnected()) {
          throw new UserException(String.valueOf(e.getMessage()));
        }
        hasWaitedInVain = true;
      }
    }
    String problem =
        "ZooKeeper at %s does not answer, and no server remembers the ring; start ZooKeeper, or correct --zookeeper";
    return founding
        .markedRing()
        .orElseThrow(
            () -> Origin.pool(pool).failure(Failure.UNREACHABLE, problem.formatted(zooKeeper)));
  }

  /** Opens the handover of a pool that has joined, and stands for its leader. */
  public RingControl steward(Pool pool, @Nullable TlsIdentity identity) {
    RingRecord record = Objects.requireNonNull(records.get(pool));
    Address.Tcp handover = settings.handoverOf(stewards.size());
    Steward steward = Steward.start(pool, record, handover, identity);
    stewards.put(pool.settings().name(), steward);
    stops.accept(steward::close);
    return new StewardControl(steward, record);
  }

  /** By the name of their pool. */
  public Map<String, Steward> stewards() {
    return Map.copyOf(stewards);
  }

  /** Returns lines for the message that the process is ready. */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    if (settings.isEmbedded()) {
      lines.add("data directory: " + settings.dataDirectory());
      lines.add("ZooKeeper: embedded; another router joins with --zookeeper " + zooKeeper);
    } else {
      lines.add("ZooKeeper: " + zooKeeper);
    }
    return lines;
  }
}
