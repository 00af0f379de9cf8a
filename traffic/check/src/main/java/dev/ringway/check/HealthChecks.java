package dev.ringway.check;

import dev.ringway.balance.Backend;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks each backend of a group in rounds, and logs when it goes down or up. Runs on one loop. */
public final class HealthChecks<T> implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HealthChecks.class);
  private static final int SLICE = 32;
  private static final Duration BETWEEN_SLICES = Duration.ofMillis(5);

  /** The group that is checked. It is asked anew in each round, on the loop. */
  public interface Subject<T> {
    String name();

    List<Backend<T>> backends();

    Check check();

    /** Null if the backend is not checked. */
    @Nullable Probe probeOf(T target);

    /** Told of each result that no recheck follows, after the backend itself. */
    void checked(Backend<T> backend, T target, Probe.Result result);
  }

  private static final class Seen {
    boolean isChecking;
    boolean wasDown;
  }

  private final Subject<T> group;
  private final Loop loop;
  private final Map<Backend<T>, Seen> seen = new HashMap<>();
  private long schedule;
  private volatile boolean closed;

  public HealthChecks(Subject<T> group, Loop loop) {
    this.group = group;
    this.loop = loop;
  }

  /** Begins a round at once, and counts the interval from there. For any thread. */
  public void restart() {
    loop.execute(() -> round(++schedule));
  }

  private void round(long ofSchedule) {
    if (closed || ofSchedule != schedule) {
      return;
    }
    loop.after(group.check().interval(), () -> round(ofSchedule));
    List<Backend<T>> backends = group.backends();
    seen.keySet().retainAll(new HashSet<>(backends));
    backends.forEach(backend -> seen.computeIfAbsent(backend, first -> new Seen()));
    checkFrom(0, backends);
  }

  /** A slice at a time: while the loop dialled a large group, the first checks would time out. */
  private void checkFrom(int first, List<Backend<T>> backends) {
    int end = Math.min(first + SLICE, backends.size());
    for (Backend<T> backend : backends.subList(first, end)) {
      Seen last = seen.get(backend);
      if (last != null && !last.isChecking) {
        logChange(backend, last);
        last.isChecking = true;
        check(backend, last);
      }
    }
    if (end < backends.size() && !closed) {
      loop.after(BETWEEN_SLICES, () -> checkFrom(end, backends));
    }
  }

  private void check(Backend<T> backend, Seen last) {
    T target = backend.target();
    Probe probe = closed ? null : group.probeOf(target);
    if (probe == null) {
      conclude(backend, target, last, Probe.Result.PASSED);
    } else {
      probe.send(loop, result -> conclude(backend, target, last, result));
    }
  }

  private void conclude(Backend<T> backend, T target, Seen last, Probe.Result result) {
    if (closed) {
      return;
    }
    String flaw = result.flaw();
    if (flaw != null) {
      backend.setLastFailure(flaw);
    }
    backend.checked(flaw == null);
    logChange(backend, last);
    Check check = group.check();
    if (flaw != null && !last.wasDown && check.mode() == Check.Mode.RECHECKING) {
      loop.after(check.recheckDelay(), () -> check(backend, last));
    } else {
      last.isChecking = false;
      group.checked(backend, target, result);
    }
  }

  private void logChange(Backend<T> backend, Seen last) {
    boolean isDown = backend.state() == Backend.State.DOWN;
    if (isDown && !last.wasDown) {
      LOG.warn("Backend {} of '{}' is down: {}", backend, group.name(), backend.lastFailure());
    } else if (last.wasDown && !isDown) {
      LOG.info("Backend {} of '{}' is up", backend, group.name());
    }
    last.wasDown = isDown;
  }

  @Override
  public void close() {
    closed = true;
  }
}
