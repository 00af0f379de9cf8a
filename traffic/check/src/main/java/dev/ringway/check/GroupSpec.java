package dev.ringway.check;

import dev.ringway.balance.BackendGroup;
import dev.ringway.balance.HealthRules;
import dev.ringway.balance.Member;
import dev.ringway.balance.Strategy;
import dev.ringway.transport.ClientTls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A group of backends, as it is configured.
 *
 * @param members in name order, whatever order they were given in
 * @param tls for the checks of secure targets; null to trust what the JDK trusts
 * @param host the {@code Host} of a check with a path; null for the target's address
 */
public record GroupSpec(
    List<Member<Target>> members,
    Strategy strategy,
    Check check,
    HealthRules rules,
    @Nullable ClientTls tls,
    @Nullable String host) {

  public GroupSpec {
    members = BackendGroup.inNameOrder(members);
    if (tls == null && members.stream().anyMatch(member -> member.target().secure())) {
      tls = ClientTls.of(null, null);
    }
  }

  /** The defaults for these targets. */
  public static GroupSpec of(List<Target> targets) {
    return ofMembers(
        targets.stream().map(target -> new Member<>(target.toString(), 1, target)).toList());
  }

  /** The defaults for members that have names and weights of their own. */
  public static GroupSpec ofMembers(List<Member<Target>> members) {
    return new GroupSpec(members, Strategy.WEIGHTED, Check.PROMPT, HealthRules.DEFAULT, null, null);
  }

  public GroupSpec balancedBy(Strategy newStrategy) {
    return new GroupSpec(members, newStrategy, check, rules, tls, host);
  }

  public GroupSpec checkedBy(Check newCheck) {
    return new GroupSpec(members, strategy, newCheck, rules, tls, host);
  }

  public GroupSpec askedFor(String newHost) {
    return new GroupSpec(members, strategy, check, rules, tls, newHost);
  }

  @Nullable Probe probeOf(Target target) {
    return check.probeOf(
        target.socket(), target.secure() ? tls : null, host == null ? target.authority() : host);
  }
}
