package dev.ringway.edge.proxy;

import dev.ringway.balance.Backend;
import dev.ringway.check.Check;
import dev.ringway.check.HealthChecks;
import dev.ringway.check.Probe;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows a group to its health checks, and in their rounds logs the requests that have failed. */
record GroupChecks(Group group) implements HealthChecks.Subject<Server> {
  private static final Logger LOG = LoggerFactory.getLogger(GroupChecks.class);
  private static final long QUIET_NANOS = Duration.ofSeconds(10).toNanos();

  @Override
  public String name() {
    return group.name();
  }

  @Override
  public List<Backend<Server>> backends() {
    return group.backends();
  }

  @Override
  public Check check() {
    return group.settings().check();
  }

  @Override
  public @Nullable Probe probeOf(Server server) {
    String host = group.settings().hostFor(server.origin, server.origin.authority());
    return check().probeOf(server.origin.address(), server.upstream.tls(), host);
  }

  @Override
  public void checked(Backend<Server> backend, Server server, Probe.Result result) {
    Server.Tally tally = server.tally;
    long count = server.failures() - tally.loggedFailures;
    if (count > 0 && System.nanoTime() - tally.quietUntilNanos >= 0) {
      String cause = backend.lastFailure();
      LOG.warn("Backend {} of '{}' failed {} requests: {}", backend, name(), count, cause);
      tally.loggedFailures += count;
      tally.quietUntilNanos = System.nanoTime() + QUIET_NANOS;
    }
  }
}
