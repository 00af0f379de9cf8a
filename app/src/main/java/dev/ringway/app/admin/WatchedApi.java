package dev.ringway.app.admin;

import dev.ringway.app.admin.BalancerReport.BackendReport;
import dev.ringway.balance.Member;
import dev.ringway.check.GroupState;
import dev.ringway.check.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** What the admin API shows of a DNS server or a kernel balancer, and does to it. */
public final class WatchedApi extends BalancerApi {
  private final Balancer balancer;

  public WatchedApi(String name, Balancer balancer) {
    super(name);
    this.balancer = balancer;
  }

  @Override
  public BalancerReport report() {
    return new BalancerReport(
        balancer.listeners(), balancer.figures(), Map.of(), reports((group, member) -> true));
  }

  private List<BackendReport> reports(BiPredicate<String, Member<Target>> which) {
    List<BackendReport> reports = new ArrayList<>();
    for (Map.Entry<String, GroupState> group : balancer.groups().state().entrySet()) {
      group.getValue().backends().stream()
          .filter(backend -> which.test(group.getKey(), backend.member()))
          .forEach(backend -> reports.add(reportOf(group.getKey(), backend)));
    }
    return reports;
  }

  private static BackendReport reportOf(String group, GroupState.Entry backend) {
    Member<Target> member = backend.member();
    return new BackendReport(
        group,
        member.name(),
        member.target().toString(),
        member.weight(),
        backend.isDraining() ? "draining" : backend.isUp() ? "up" : "down",
        /* inFlight= */ null,
        /* requests= */ null,
        /* failures= */ null,
        backend.lastFailure());
  }

  @Override
  List<BackendReport> setDraining(Predicate<String> groups, String backend, boolean drains) {
    BiPredicate<String, Member<Target>> which =
        (group, member) ->
            groups.test(group) && (member.name().equals(backend) || isAt(member.target(), backend));
    balancer.groups().setDraining(which, drains);
    return reports(which);
  }

  /** An address without a port means the whole machine. */
  private static boolean isAt(Target target, String text) {
    try {
      Target wanted = Target.parse(text).orPort(target.port());
      return wanted.address().equals(target.address()) && wanted.port() == target.port();
    } catch (IllegalArgumentException onlyAName) {
      return false;
    }
  }

  @Override
  void readAgain() {
    balancer.reload();
  }
}
