package dev.ringway.check;

import dev.ringway.balance.Member;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a group at one moment.
 *
 * @param backends in name order
 */
public record GroupState(List<Entry> backends) {
  /**
   * One backend.
   *
   * @param isUp not before it has passed a check
   * @param isAlive it is up, or at least takes the connections of its checks
   */
  public record Entry(
      Member<Target> member,
      boolean isUp,
      boolean isAlive,
      boolean isDraining,
      @Nullable String lastFailure) {}

  /**
   * Those that should get new clients: the ones that are up and do not drain. With none up it is
   * all that do not drain, since they may work and a refusal cannot. Empty if all drain.
   */
  public List<Member<Target>> usable() {
    List<Member<Target>> up = those(one -> one.isUp && !one.isDraining);
    return up.isEmpty() ? those(one -> !one.isDraining) : up;
  }

  public List<Member<Target>> those(Predicate<Entry> qualifies) {
    return backends.stream().filter(qualifies).map(Entry::member).toList();
  }

  /** A failure that takes nobody out is no news. */
  GroupState withoutFailures() {
    return new GroupState(
        backends.stream()
            .map(one -> new Entry(one.member, one.isUp, one.isAlive, one.isDraining, null))
            .toList());
  }
}
