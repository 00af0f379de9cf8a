package dev.ringway.check;

import dev.ringway.balance.Backend;
import dev.ringway.balance.BackendGroup;
import dev.ringway.balance.Strategy;
import dev.ringway.transport.Loop;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One group under checks, in which a backend is down until it has passed one. */
final class WatchedGroup implements HealthChecks.Subject<Target> {
  /**
   * What the checks have found of a backend since it has had this target.
   *
   * @param isUnwell whether it took the connection of the last check that it failed
   */
  private record Verdict(Target target, boolean hasPassed, boolean isUnwell) {}

  private final String name;
  private final BackendGroup<Target> backends;
  private final HealthChecks<Target> checks;
  private final Runnable afterCheck;
  private final Map<Backend<Target>, Verdict> verdicts = new HashMap<>();
  private CompletableFuture<Void> judged = new CompletableFuture<>();
  private volatile GroupSpec spec;

  WatchedGroup(String name, GroupSpec spec, Loop loop, Runnable afterCheck) {
    this.name = name;
    this.spec = spec;
    this.afterCheck = afterCheck;
    backends = new BackendGroup<>(Strategy.WEIGHTED, spec.rules(), spec.members());
    checks = new HealthChecks<>(this, loop);
  }

  /** Starts a round of checks. Completes when every backend has a verdict. */
  synchronized CompletableFuture<Void> follow(GroupSpec next) {
    spec = next;
    backends.reconfigure(Strategy.WEIGHTED, next.rules(), next.members());
    verdicts.keySet().retainAll(new HashSet<>(backends()));
    judged = new CompletableFuture<>();
    completeIfJudged();
    checks.restart();
    return judged;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Backend<Target>> backends() {
    return backends.backends();
  }

  @Override
  public Check check() {
    return spec.check();
  }

  @Override
  public @Nullable Probe probeOf(Target target) {
    return spec.probeOf(target);
  }

  @Override
  public synchronized void checked(Backend<Target> backend, Target target, Probe.Result result) {
    if (target.equals(backend.target())) {
      verdicts.put(
          backend,
          result.flaw() == null
              ? new Verdict(target, true, isUnwell(backend))
              : new Verdict(target, hasPassed(backend), result.wasAccepted()));
      completeIfJudged();
      afterCheck.run();
    } else {
      checks.restart();
    }
  }

  private void completeIfJudged() {
    if (!judged.isDone() && backends().stream().allMatch(one -> verdictOn(one) != null)) {
      judged.complete(null);
    }
  }

  private @Nullable Verdict verdictOn(Backend<Target> backend) {
    Verdict verdict = verdicts.get(backend);
    return verdict != null && verdict.target.equals(backend.target()) ? verdict : null;
  }

  private boolean hasPassed(Backend<Target> backend) {
    Verdict verdict = verdictOn(backend);
    return verdict != null && verdict.hasPassed;
  }

  private boolean isUnwell(Backend<Target> backend) {
    Verdict verdict = verdictOn(backend);
    return verdict != null && verdict.isUnwell;
  }

  synchronized GroupState state() {
    return new GroupState(backends().stream().map(this::entryOf).toList());
  }

  private GroupState.Entry entryOf(Backend<Target> backend) {
    boolean isUp = hasPassed(backend) && backend.state() != Backend.State.DOWN;
    boolean isAlive = isUp || isUnwell(backend);
    return new GroupState.Entry(
        backend.member(), isUp, isAlive, backend.isDraining(), backend.lastFailure());
  }

  synchronized void close() {
    checks.close();
    judged.complete(null);
  }
}
