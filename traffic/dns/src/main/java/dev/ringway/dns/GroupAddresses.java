package dev.ringway.dns;

import dev.ringway.balance.Member;
import dev.ringway.balance.Strategy;
import dev.ringway.check.GroupState;
import dev.ringway.check.Target;
import java.net.Inet6Address;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one group has to offer just now. One thread updates it, and any reads it. */
final class GroupAddresses {
  /**
   * The choices of each family, or null where there are none.
   *
   * @param isHealthy false if no backend is up, and the choices are a last resort
   */
  record Offer(boolean isHealthy, @Nullable Choices v4, @Nullable Choices v6) {
    @Nullable Choices of(boolean wantsV6) {
      return wantsV6 ? v6 : v4;
    }
  }

  private final Strategy strategy;
  private volatile Offer offer = new Offer(false, null, null);
  private List<Member<Target>> offered = List.of();

  GroupAddresses(Strategy strategy) {
    this.strategy = strategy;
  }

  Offer offer() {
    return offer;
  }

  /** If all drain it offers all, since resolvers would remember an empty answer. */
  void update(GroupState state) {
    boolean isHealthy = !state.those(one -> one.isUp() && !one.isDraining()).isEmpty();
    List<Member<Target>> all = state.those(one -> true);
    List<Member<Target>> usable = state.usable().isEmpty() ? all : state.usable();
    if (isHealthy != offer.isHealthy || !usable.equals(offered)) {
      offered = usable;
      offer =
          new Offer(
              isHealthy,
              choices(isHealthy, inFamily(false, all), inFamily(false, usable)),
              choices(isHealthy, inFamily(true, all), inFamily(true, usable)));
    }
  }

  private @Nullable Choices choices(
      boolean isHealthy, List<Member<Target>> all, List<Member<Target>> usable) {
    if (usable.isEmpty()) {
      return null;
    }
    return isHealthy ? Choices.of(strategy, all, usable) : Choices.rotating(usable);
  }

  private static List<Member<Target>> inFamily(boolean v6, List<Member<Target>> members) {
    return members.stream()
        .filter(member -> (member.target().address() instanceof Inet6Address) == v6)
        .toList();
  }
}
