package dev.ringway.edge.proxy;

import dev.ringway.balance.Backend;
import dev.ringway.edge.http.Caller;
import dev.ringway.edge.http.Request;
import dev.ringway.transport.Loop;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks each backend of a group in rounds, and logs what has changed. It runs on one loop. */
final class HealthChecks {
  private static final Logger LOG = LoggerFactory.getLogger(HealthChecks.class);
  private static final long QUIET_NANOS = Duration.ofSeconds(10).toNanos();

  private static final class Seen {
    boolean isChecking;
    boolean wasDown;
    long failures;
    long quietUntilNanos = System.nanoTime();
  }

  private final Group group;
  private final Pool pool;
  private final Loop loop;
  private final Map<Backend<Server>, Seen> seen = new HashMap<>();
  private volatile boolean stopped;

  HealthChecks(Group group, Pool pool) {
    this.group = group;
    this.pool = pool;
    loop = pool.watch().loop();
  }

  void start() {
    loop.execute(this::round);
  }

  void stop() {
    stopped = true;
  }

  private void round() {
    if (stopped) {
      return;
    }
    GroupSettings settings = group.settings();
    loop.after(settings.check().interval(), this::round);
    List<Backend<Server>> backends = group.backends();
    seen.keySet().retainAll(backends);
    for (Backend<Server> backend : backends) {
      Seen last = seen.computeIfAbsent(backend, first -> new Seen());
      report(backend, last);
      if (!last.isChecking) {
        last.isChecking = true;
        check(backend, last, settings);
      }
    }
  }

  private void check(Backend<Server> backend, Seen last, GroupSettings settings) {
    Server server = backend.target();
    String path = settings.check().path();
    Duration timeout = settings.check().timeout();
    if (path == null) {
      pool.dial(
          server.upstream,
          timeout,
          connection -> {
            loop.execute(connection::close);
            conclude(backend, last, null);
          },
          cause -> conclude(backend, last, cause));
      return;
    }
    HttpHeaders headers = new DefaultHttpHeaders().add(HttpHeaderNames.USER_AGENT, "ringway-check");
    String host = settings.hostFor(server.origin, server.origin.authority());
    Request request =
        new Request(loop, Caller.EDGE, HttpMethod.GET, false, host, path, headers, null);
    Probe probe = new Probe(flaw -> conclude(backend, last, flaw));
    loop.after(timeout, () -> probe.giveUp("its check took over " + timeout.toMillis() + " ms"));
    new Call(pool, server.upstream, settings.timeouts(), request, probe).start();
  }

  private void conclude(Backend<Server> backend, Seen last, @Nullable String flaw) {
    last.isChecking = false;
    if (flaw != null) {
      backend.target().tally.lastFailure = flaw;
    }
    backend.checked(flaw == null);
    report(backend, last);
  }

  private void report(Backend<Server> backend, Seen last) {
    boolean isDown = backend.state() == Backend.State.DOWN;
    long failures = backend.target().failures();
    String cause = backend.target().lastFailure();
    if (stopped) {
      return;
    } else if (isDown && !last.wasDown) {
      LOG.warn("Backend {} of '{}' is down: {}", backend, group.name(), cause);
    } else if (last.wasDown && !isDown) {
      LOG.info("Backend {} of '{}' is up", backend, group.name());
    } else if (failures > last.failures && System.nanoTime() - last.quietUntilNanos >= 0) {
      long count = failures - last.failures;
      LOG.warn("Backend {} of '{}' failed {} requests: {}", backend, group.name(), count, cause);
      last.failures = failures;
      last.quietUntilNanos = System.nanoTime() + QUIET_NANOS;
    }
    last.wasDown = isDown;
  }
}
