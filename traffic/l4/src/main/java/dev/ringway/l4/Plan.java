package dev.ringway.l4;

import static java.util.Objects.requireNonNull;

import dev.ringway.balance.Member;
import dev.ringway.balance.Strategy;
import dev.ringway.check.GroupState;
import dev.ringway.check.GroupState.Entry;
import dev.ringway.check.Target;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a service's table should hold.
 *
 * @param usable those that get new flows
 * @param serving those that keep the flows which they have
 * @param finishing those that are down but keep their TCP connections, since they still take
 *     connections or were told to drain
 * @param link for direct routing only
 */
record Plan(
    Service service,
    List<Member<Target>> usable,
    List<Target> serving,
    List<Target> finishing,
    List<Target> draining,
    @Nullable Link link) {

  /**
   * @param spared backends that keep their flows even if they are down, as {@code ADDRESS:PORT}
   */
  static Plan of(Service service, GroupState state, Set<String> spared, @Nullable Link link) {
    GroupState reachable =
        new GroupState(
            state.backends().stream()
                .filter(
                    one -> link == null || link.macs().containsKey(one.member().target().address()))
                .toList());
    List<Member<Target>> usable = reachable.usable();
    boolean isAnyUp = !reachable.those(Entry::isUp).isEmpty();
    Predicate<Entry> serves =
        one ->
            one.isUp()
                || !isAnyUp
                || usable.contains(one.member())
                || spared.contains(one.member().target().toString());
    return new Plan(
        service,
        service.backends().strategy() == Strategy.ROUND_ROBIN
            ? Slots.reweighted(usable, weight -> 1)
            : usable,
        targets(reachable, serves),
        targets(reachable, serves.negate().and(one -> one.isAlive() || one.isDraining())),
        targets(state, Entry::isDraining),
        link);
  }

  static Plan allUp(Service service, @Nullable Link link) {
    List<Entry> backends =
        service.backends().members().stream()
            .map(member -> new Entry(member, true, true, false, null))
            .toList();
    return of(service, new GroupState(backends), Set.of(), link);
  }

  private static List<Target> targets(GroupState state, Predicate<Entry> qualifies) {
    return state.those(qualifies).stream().map(Member::target).toList();
  }

  /** Returns the transaction that makes the table, or brings it up to date. */
  String script(@Nullable Owner owner) {
    Script script = new Script(service.table());
    if (service.mode() == Mode.NAT) {
      new NatRules(this).addTo(script);
    } else {
      new DirectRules(this, requireNonNull(link)).addTo(script);
    }
    String type = "type %s . inet_service".formatted(service.family().addressType);
    script.contents("set", Table.SERVING, type, serving.stream().map(Script::endpoint).toList());
    script.contents("set", Table.DRAINING, type, draining.stream().map(Script::endpoint).toList());
    script.counter(Table.REQUESTS);
    script.counter(Table.REPLIES);
    script.chain("about", "return comment \"%s\"".formatted(Table.stamp(owner)));
    return script.toString();
  }
}
