package dev.ringway.l4;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.ringway.check.GroupState;
import dev.ringway.check.GroupState.Entry;
import dev.ringway.check.Target;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one service's table as it should be. It begins with what the kernel's table says, whether
 * an earlier process or an earlier configuration left it there. For one thread at a time.
 */
final class Keeper {
  private static final Logger LOG = LoggerFactory.getLogger(Keeper.class);

  /** One check by a process that has just started is too little to end a backend's connections. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  private final Service service;
  private final Machine machine;
  private final Owner owner;
  private final @Nullable Neighbours neighbours;
  private final Set<String> inheritedServing;
  private Set<String> inheritedDraining;

  private GroupState state = new GroupState(List.of());
  private @Nullable Plan applied;
  private long graceEndNanos;
  private String expectedChains = "";
  private boolean isSuperseded;

  /**
   * Changes nothing yet.
   *
   * @throws KernelException if the service cannot work on this machine
   */
  Keeper(Service service, Ruleset ruleset, Owner owner, Machine machine) {
    this.service = service;
    this.owner = owner;
    this.machine = machine;
    Preflight.check(service, ruleset, machine);
    inheritedServing = inherited(Table.SERVING, ruleset);
    inheritedDraining = inherited(Table.DRAINING, ruleset);
    neighbours = service.mode() == Mode.DIRECT ? new Neighbours(service, machine) : null;
    if (neighbours != null) {
      if (ruleset.has(service.table())) {
        neighbours.adopt(service.table());
      }
      neighbours.learnAll();
    }
  }

  private Set<String> inherited(String set, Ruleset ruleset) {
    return Table.allFor(service.vip()).stream()
        .filter(ruleset::has)
        .flatMap(table -> table.endpoints(set, machine))
        .collect(toUnmodifiableSet());
  }

  Service service() {
    return service;
  }

  boolean wasDraining(Target backend) {
    return inheritedDraining.contains(backend.toString());
  }

  /** From now on, draining is as {@link #follow} is told. */
  void forgetInheritedDraining() {
    inheritedDraining = Set.of();
  }

  void follow(GroupState news) {
    if (neighbours != null) {
      state.those(Entry::isUp).stream()
          .filter(news.those(one -> !one.isUp())::contains)
          .forEach(failed -> neighbours.doubt(failed.target()));
    }
    state = new GroupState(news.backends().stream().map(this::withInheritedDraining).toList());
  }

  private Entry withInheritedDraining(Entry one) {
    boolean drains = one.isDraining() || wasDraining(one.member().target());
    return new Entry(one.member(), one.isUp(), one.isAlive(), drains, one.lastFailure());
  }

  Plan plan() {
    boolean isInGrace = applied == null || System.nanoTime() - graceEndNanos < 0;
    Link link = neighbours == null ? null : neighbours.learn();
    return Plan.of(service, state, isInGrace ? inheritedServing : Set.of(), link);
  }

  /** Returns the transaction for the plan, which also ends the service in any other mode. */
  String script(Plan plan, Ruleset before) {
    StringBuilder script = new StringBuilder();
    for (Table table : Table.allFor(service.vip())) {
      if (table.mode() != service.mode() && before.has(table)) {
        script.append(table.removal());
      }
    }
    return script.append(plan.script(owner)).toString();
  }

  /** Updates the table if the plan has changed, or if someone else has changed the table. */
  void update(Ruleset before) {
    if (yieldsTo(before)) {
      return;
    }
    Plan plan = plan();
    boolean isIntact = before.chainsOf(service.table()).equals(expectedChains);
    if (!isIntact || !plan.equals(applied)) {
      machine.commit(script(plan, before));
      committed(plan, before, Ruleset.read(machine));
      if (!isIntact) {
        LOG.warn("The table {} was changed or removed by another, and is back", service.table());
      }
    }
  }

  private boolean yieldsTo(Ruleset ruleset) {
    boolean was = isSuperseded;
    isSuperseded =
        Table.allFor(service.vip()).stream()
            .flatMap(table -> ruleset.ownerOf(table).stream())
            .anyMatch(other -> other.cameAfter(owner));
    if (isSuperseded && !was) {
      LOG.error("A later process has taken {} over, so this one leaves it alone", service.vip());
    }
    return isSuperseded;
  }

  void committed(Plan plan, Ruleset before, Ruleset after) {
    Table table = service.table();
    // If the table was flushed between the commit and the listing, no listing must match.
    expectedChains = after.ownerOf(table).isPresent() ? after.chainsOf(table) : "missing";
    if (service.mode() == Mode.NAT) {
      releaseFlows(plan, before.ownerOf(table).isEmpty());
    }
    if (applied == null) {
      graceEndNanos = System.nanoTime() + GRACE.toNanos();
    }
    report(plan);
    applied = plan;
  }

  private void releaseFlows(Plan plan, boolean hadNoRules) {
    Set<String> serving = names(plan.serving());
    (applied == null ? inheritedServing : names(applied.serving()))
        .stream()
            .filter(backend -> !serving.contains(backend))
            .forEach(backend -> Conntrack.release(service.vip(), Target.parse(backend), machine));
    if (hadNoRules) {
      // What arrived meanwhile is tracked as a flow to the virtual address itself.
      Conntrack.release(service.vip(), service.vip(), machine);
    }
  }

  private static Set<String> names(List<Target> backends) {
    return backends.stream().map(Target::toString).collect(toUnmodifiableSet());
  }

  private void report(Plan plan) {
    Link link = plan.link();
    for (Target backend : service.targets()) {
      if (applied == null && link != null && !link.macs().containsKey(backend.address())) {
        LOG.warn("{} gets no clients until it answers with its MAC address", backend.host());
      }
    }
    if (plan.usable().isEmpty()) {
      LOG.warn("{} has no backend for new clients, and refuses them", service.vip());
    } else if (state.those(one -> one.isUp() && !one.isDraining()).isEmpty()) {
      LOG.warn("No backend of {} passes its check, so all are used", service.vip());
    }
  }
}
