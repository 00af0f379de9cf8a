package dev.ringway.edge.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ringway.balance.Backend;
import dev.ringway.balance.BackendGroup;
import dev.ringway.balance.Member;
import dev.ringway.balance.RetryBudget;
import dev.ringway.check.HealthChecks;
import dev.ringway.edge.http.Request;
import dev.ringway.transport.ClientTls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A named group of backends at work, with its health checks. Safe on any thread. */
public final class Group implements AutoCloseable {
  private final String name;
  private final BackendGroup<Server> backends;
  private final RetryBudget retries = new RetryBudget();
  private final HealthChecks<Server> checks;
  private volatile GroupSettings settings;

  /** The checks run on the loop of this pool. */
  Group(String name, GroupSettings settings, Pool checker) {
    this.name = name;
    this.settings = settings;
    backends =
        new BackendGroup<>(settings.strategy(), settings.health(), membersOf(settings, Map.of()));
    checks = new HealthChecks<>(new GroupChecks(this), checker.watch().loop());
    checks.restart();
  }

  private static List<Member<Server>> membersOf(
      GroupSettings settings, Map<String, Server.Tally> tallies) {
    boolean needsTls = settings.members().stream().anyMatch(member -> member.target().secure());
    ClientTls tls = settings.tls() == null && needsTls ? ClientTls.of(null, null) : settings.tls();
    List<Member<Server>> members = new ArrayList<>();
    for (Member<ServerUrl> member : settings.members()) {
      ServerUrl origin = member.target();
      Upstream upstream = new Upstream(origin.address(), origin.secure() ? tls : null);
      Server.Tally tally = tallies.getOrDefault(member.name(), new Server.Tally());
      members.add(
          new Member<>(member.name(), member.weight(), new Server(origin, upstream, tally)));
    }
    return members;
  }

  /** Backends that stay keep their health, their draining and their requests. */
  public void reconfigure(GroupSettings newSettings) {
    Map<String, Server.Tally> tallies =
        backends().stream()
            .collect(Collectors.toMap(Backend::toString, backend -> backend.target().tally));
    backends.reconfigure(
        newSettings.strategy(), newSettings.health(), membersOf(newSettings, tallies));
    settings = newSettings;
  }

  public String name() {
    return name;
  }

  public List<Backend<Server>> backends() {
    return backends.backends();
  }

  GroupSettings settings() {
    return settings;
  }

  RetryBudget retries() {
    return retries;
  }

  /** Null if every backend drains, is full or was tried. Those that are full join the tried. */
  @Nullable Backend<Server> choose(Request request, List<Backend<Server>> tried) {
    GroupSettings current = settings;
    String stuckTo = Sticky.idIn(request, current.stickyCookie());
    Backend<Server> backend = stuckTo == null ? null : backends.stuckTo(stuckTo);
    String key = current.key().of(request);
    while (backend == null || tried.contains(backend) || isFull(backend, current, tried)) {
      backend = backends.choose(key == null ? null : key.getBytes(ISO_8859_1), tried);
      if (backend == null) {
        return null;
      }
    }
    return backend;
  }

  private static boolean isFull(
      Backend<Server> backend, GroupSettings settings, List<Backend<Server>> tried) {
    return backend.inFlight() >= settings.maxRequests() && tried.add(backend);
  }

  /** Ends the checks. Requests in flight go on. */
  @Override
  public void close() {
    checks.close();
  }
}
