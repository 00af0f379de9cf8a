package dev.ringway.l4;

import dev.ringway.check.GroupSpec;
import dev.ringway.check.GroupState;
import dev.ringway.check.WatchedGroups;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the kernel's tables in step with the health of some services' backends. The tables outlive
 * it, so traffic flows on when it ends or dies; {@link Tables#remove} takes them out.
 *
 * <p>Each service's backends form a group that is named after its virtual address. The lock of
 * {@link WatchedGroups} is always taken before this object's.
 */
public final class L4Balancer implements AutoCloseable {
  public static final int MAX_SERVICES = 64;

  private static final Logger LOG = LoggerFactory.getLogger(L4Balancer.class);
  private static final Duration INSPECTION = Duration.ofSeconds(1);

  /** Where others' rules take long to list, inspections get a twentieth of the time at most. */
  private static final int REST_PER_LISTING = 20;

  private static final Duration LONGEST_REST = Duration.ofSeconds(10);

  private final Machine machine = Machine.LOCAL;
  private final Owner owner = Owner.thisProcess();
  private final WatchedGroups groups;
  private final Thread inspector = new Thread(this::inspectUntilClosed, "ringway-l4");
  private Map<String, Keeper> keepers = Map.of();
  private volatile Duration listingTime = Duration.ZERO;
  private volatile boolean isClosed;

  private L4Balancer(Loop loop) {
    groups = new WatchedGroups(loop);
    inspector.setDaemon(true);
  }

  /**
   * Checks every backend once, and then writes or adopts the tables.
   *
   * @param loop runs the health checks
   * @throws KernelException if it cannot, and then no table has changed
   */
  public static L4Balancer start(List<Service> services, Loop loop) {
    L4Balancer balancer = new L4Balancer(loop);
    try {
      balancer.reconfigure(services);
    } catch (RuntimeException failure) {
      balancer.close();
      throw failure;
    }
    balancer.inspector.start();
    return balancer;
  }

  /** Changes all services in one transaction, and removes the tables of those that are left out. */
  public void reconfigure(List<Service> services) {
    if (services.size() > MAX_SERVICES
        || services.stream().map(L4Balancer::nameOf).distinct().count() < services.size()) {
      throw new IllegalArgumentException(
          "give at most %d services, each with its own address and port".formatted(MAX_SERVICES));
    }
    // Holding this lock keeps a drain from coming between reading a table and writing it.
    synchronized (groups) {
      Ruleset ruleset = Ruleset.read(machine);
      Map<String, Keeper> next = new LinkedHashMap<>();
      Map<String, GroupSpec> specs = new LinkedHashMap<>();
      for (Service service : services) {
        next.put(nameOf(service), new Keeper(service, ruleset, owner, machine));
        specs.put(nameOf(service), service.backends());
      }
      groups.watch(specs, states -> follow(next, states));
      groups.setDraining(
          (name, member) -> Objects.requireNonNull(next.get(name)).wasDraining(member.target()),
          true);
      synchronized (this) {
        next.values().forEach(Keeper::forgetInheritedDraining);
      }
      services.stream()
          .flatMap(service -> Preflight.warnings(service, ruleset, machine).stream())
          .distinct()
          .forEach(warning -> LOG.warn("{}", warning));
    }
  }

  private static String nameOf(Service service) {
    return service.vip().toString();
  }

  private synchronized void follow(Map<String, Keeper> next, Map<String, GroupState> states) {
    next.forEach((name, keeper) -> keeper.follow(Objects.requireNonNull(states.get(name))));
    if (next.equals(keepers)) {
      updateEach();
    } else {
      switchTo(next);
    }
  }

  private void switchTo(Map<String, Keeper> next) {
    Ruleset before = Ruleset.read(machine);
    List<Service> leaving =
        services().stream().filter(service -> !next.containsKey(nameOf(service))).toList();
    StringBuilder script = new StringBuilder();
    leaving.forEach(service -> script.append(service.table().removal()));
    Map<Keeper, Plan> plans = new LinkedHashMap<>();
    next.values().forEach(keeper -> plans.put(keeper, keeper.plan()));
    plans.forEach((keeper, plan) -> script.append(keeper.script(plan, before)));
    machine.commit(script.toString());

    keepers = next;
    Ruleset after = Ruleset.read(machine);
    plans.forEach((keeper, plan) -> keeper.committed(plan, before, after));
    leaving.stream()
        .filter(service -> service.mode() == Mode.NAT)
        .forEach(service -> Conntrack.releaseAll(service.vip(), machine));
  }

  /** A service that fails, as when its interface is gone, does not hold up the others. */
  private synchronized void updateEach() {
    long start = System.nanoTime();
    Ruleset ruleset = Ruleset.read(machine);
    listingTime = Duration.ofNanos(System.nanoTime() - start);
    KernelException failure = null;
    for (Keeper keeper : keepers.values()) {
      try {
        keeper.update(ruleset);
      } catch (KernelException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Notices new MAC addresses and flushed rules, and repeats an update that failed. */
  private void inspectUntilClosed() {
    String lastFailure = null;
    while (rest()) {
      try {
        updateEach();
        lastFailure = null;
      } catch (RuntimeException e) {
        if (!isClosed && !Objects.equals(e.getMessage(), lastFailure)) {
          LOG.error("The rules are out of date, and are tried again: {}", e.getMessage());
        }
        lastFailure = e.getMessage();
      }
    }
  }

  private boolean rest() {
    long share = Math.min(listingTime.toNanos() * REST_PER_LISTING, LONGEST_REST.toNanos());
    long end = System.nanoTime() + Math.max(INSPECTION.toNanos(), share);
    while (!isClosed && System.nanoTime() - end < 0) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
    return !isClosed;
  }

  /** For reading the backends' health, and for draining them. */
  public WatchedGroups groups() {
    return groups;
  }

  public synchronized List<Service> services() {
    return keepers.values().stream().map(Keeper::service).toList();
  }

  /** Returns the bytes that have crossed this machine since the tables were made. */
  public Map<String, Long> figures() {
    Ruleset ruleset = Ruleset.read(machine);
    Map<String, Long> figures = new LinkedHashMap<>();
    for (Service service : services()) {
      Table table = service.table();
      figures.merge("request_bytes", ruleset.bytesCounted(table, Table.REQUESTS), Long::sum);
      figures.merge("reply_bytes", ruleset.bytesCounted(table, Table.REPLIES), Long::sum);
    }
    return figures;
  }

  /** Leaves the tables as they are. */
  @Override
  public void close() {
    isClosed = true;
    LockSupport.unpark(inspector);
    groups.close();
  }
}
