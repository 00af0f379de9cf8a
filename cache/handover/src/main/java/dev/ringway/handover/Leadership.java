package dev.ringway.handover;

import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.move.Authority;
import dev.ringway.handover.move.Handover;
import dev.ringway.handover.move.Jobs;
import dev.ringway.handover.survey.ServerAccess;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Decision;
import dev.ringway.ring.change.Leader;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Step;
import dev.ringway.ring.change.Task;
import dev.ringway.ring.change.View;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The shell around a {@link Leader}: it watches the servers, and acts while it is elected. */
final class Leadership implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);
  private static final Duration TICK = Duration.ofMillis(100);
  private static final int TICKS_PER_QUESTION = 2;
  private static final int LEASES_OF_PROBATION = 2;

  private final Pool pool;
  private final RingRecord record;
  private final Loop loop;
  private final Leader leader;
  private final Authority authority;
  private final Handover handover;
  private final Tasks tasks;
  private final ProgressMeter meter;
  private final FailureDetector detector;
  private final Map<String, Long> signsOfLife = new HashMap<>();
  private final Set<String> beingEmptied = new HashSet<>();
  private final Runnable onChange;
  private long ticks;
  private boolean isPublishing;
  private boolean closed;

  Leadership(Pool pool, RingRecord record, Loop loop, String name) {
    this.pool = pool;
    this.record = record;
    this.loop = loop;
    PoolSettings settings = pool.settings();
    Duration lease = pool.membership().state().cluster().lease();
    boolean failsOver = settings.failsOver() && settings.data() == PoolSettings.Data.CACHE;
    leader = new Leader(name, failsOver, lease.multipliedBy(LEASES_OF_PROBATION), System::nanoTime);
    authority = new Authority(name, leader, settings.backend().ownProtocol());
    handover = new Handover(pool, loop, authority);
    tasks = new Tasks(pool, loop, new Throttle(record::rate), this::report);
    meter = new ProgressMeter(record, tasks);
    detector = new FailureDetector(lease);
    onChange = () -> loop.execute(this::decide);
  }

  void start() {
    pool.markers(loop);
    pool.membership().onChange(onChange);
    loop.execute(this::tick);
    record.standForElection();
  }

  Session accept(Connection party) {
    return handover.accept(party);
  }

  private void tick() {
    if (!closed) {
      loop.after(TICK, this::tick);
      if (++ticks % TICKS_PER_QUESTION == 0
          && record.isElected()
          && pool.settings().backend().ownProtocol() == Protocol.RESP) {
        pool.markers(loop)
            .askAboutRuns((address, run) -> loop.execute(() -> leader.hear(address, run)));
      }
      decide();
    }
  }

  private void report(Task task, boolean succeeded) {
    leader.report(task, succeeded);
    decide();
  }

  private void decide() {
    if (closed) {
      return;
    }
    handover.review();
    Jobs jobs = handover.jobs();
    View view = jobs.view();
    RingState state = view.state();
    tasks.enter(state.epoch());
    authority.observe(state);
    Set<String> failed = failedServers(view);
    if (!record.isElected() || !authority.isNamedIn(state)) {
      meter.standBy(handover.keysMoved());
    }
    if (record.isElected()) {
      Decision decision = leader.decide(state, record.lowestAcknowledged(), failed);
      decision.start().forEach(task -> tasks.start(task, jobs));
      if (decision.publish() != null) {
        publish(state, decision.publish());
      } else {
        emptyOldData(view);
        meter.update(view, handover.keysMoved(), obstacle(state, failed));
      }
    }
  }

  private Set<String> failedServers(View view) {
    List<String> addresses = view.servers().stream().map(Server::address).toList();
    signsOfLife.keySet().retainAll(Set.copyOf(addresses));
    for (Server server : view.servers()) {
      Long signs = pool.health(server).signsOfLife();
      if (!signs.equals(signsOfLife.put(server.address(), signs))) {
        detector.answered(server.address());
      }
    }
    return detector.check(addresses, System.nanoTime());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // what is not stored is proposed again
  private void publish(RingState before, RingState next) {
    if (!isPublishing) {
      isPublishing = true;
      record
          .replace(next)
          .whenCompleteAsync(
              (stored, failure) -> {
                isPublishing = false;
                if (Objects.equals(stored, true)) {
                  LOG.info(
                      "Pool '{}', epoch {}: {}",
                      pool.settings().name(),
                      next.epoch(),
                      Chronicle.describe(before, next));
                }
              },
              loop);
    }
  }

  /** No party uses such a server, so emptying it is all that a cache needs. */
  private void emptyOldData(View view) {
    RingState state = view.state();
    for (Server server : view.servers()) {
      if (pool.settings().isCacheIn(state)
          && pool.health(server).hasOldData()
          && !state.runs().containsKey(server.address())
          && beingEmptied.add(server.address())) {
        loop.after(state.cluster().lease(), () -> beingEmptied.remove(server.address()));
        tasks.inBackground(
            state,
            survey -> {
              try (ServerAccess access = survey.open(server)) {
                if (pool.health(server).hasOldData()) {
                  access.empty();
                  LOG.info("Emptied {}, which had restarted with old data", server.label());
                }
              }
            });
      }
    }
  }

  private String obstacle(RingState state, Set<String> failed) {
    List<String> broken = state.inUse().stream().filter(failed::contains).toList();
    if (state.change() == null && state.fenced().isEmpty()) {
      return "";
    } else if (!broken.isEmpty()) {
      return "waiting for %s to answer".formatted(String.join(", ", broken));
    }
    return tasks.trouble().orElseGet(() -> longWait(state));
  }

  private String longWait(RingState state) {
    boolean isOverdue = tasks.ageOfEpoch().compareTo(state.cluster().lease().multipliedBy(3)) > 0;
    if (!state.fenced().isEmpty()) {
      return "failing over " + String.join(", ", state.fenced());
    }
    if (!isOverdue || (state.step() != Step.GATHER && state.step() != Step.RELEASE)) {
      return "";
    }
    return record.lowestAcknowledged() < state.epoch()
        ? "a router still has unanswered requests of the last step; see the routers' logs"
        : "the markers do not stay for a whole lease; stop clients from flushing";
  }

  /** Whether requests would fail if this process stopped now. Any thread may ask. */
  boolean isNeeded() {
    RingState state = pool.membership().state();
    Step step = state.step();
    return authority.isNamedIn(state)
        && record.isElected()
        && (step == Step.GATHER
            || step == Step.MOVE
            || (step == Step.RELEASE && record.lowestAcknowledged() < state.epoch()));
  }

  /** Any thread may call it. */
  @Override
  public void close() {
    pool.membership().removeListener(onChange);
    loop.execute(
        () -> {
          closed = true;
          tasks.close();
          handover.close();
        });
  }
}
