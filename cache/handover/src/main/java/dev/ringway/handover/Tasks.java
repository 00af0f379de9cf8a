package dev.ringway.handover;

import dev.ringway.handover.move.Jobs;
import dev.ringway.handover.survey.AccessException;
import dev.ringway.handover.survey.Survey;
import dev.ringway.pool.Markers;
import dev.ringway.pool.Pool;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.Task;
import dev.ringway.ring.change.View;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the leader's tasks, and gives up those of earlier epochs. Confined to the leader's loop. */
final class Tasks implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Tasks.class);
  private static final int SERVERS_AT_ONCE = 16;
  private static final Duration RETRY_PAUSE = Duration.ofMillis(300);

  /**
   * The first try at a marker often fails on a server that has just joined, which is no trouble.
   */
  private static final Duration TIME_TO_CONNECT = Duration.ofSeconds(2);

  private final Pool pool;
  private final Loop loop;
  private final Throttle throttle;
  private final BiConsumer<Task, Boolean> report;
  private final ThreadPoolExecutor workers;
  private final Map<Task, Future<?>> running = new HashMap<>();
  private final Map<String, String> markersWritten = new HashMap<>();
  private final Map<String, String> failures = new TreeMap<>();
  private final Set<String> unmarked = new TreeSet<>();
  private long epoch;
  private long enteredNanos;

  Tasks(Pool pool, Loop loop, Throttle throttle, BiConsumer<Task, Boolean> report) {
    this.pool = pool;
    this.loop = loop;
    this.throttle = throttle;
    this.report = report;
    workers =
        new ThreadPoolExecutor(
            SERVERS_AT_ONCE,
            SERVERS_AT_ONCE,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            work -> new Thread(work, "ringway-sweep"));
    workers.allowCoreThreadTimeOut(true);
  }

  void enter(long newest) {
    if (newest != epoch) {
      epoch = newest;
      enteredNanos = System.nanoTime();
      running.values().forEach(work -> work.cancel(/* mayInterruptIfRunning= */ true));
      running.clear();
      markersWritten.clear();
      failures.clear();
      unmarked.clear();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the markers' futures never fail
  void start(Task task, Jobs jobs) {
    String address = task.address();
    Markers markers = pool.markers(loop);
    switch (task.kind()) {
      case MARK ->
          markers
              .mark(address, jobs.lease())
              .thenAcceptAsync(
                  text -> {
                    if (task.epoch() == epoch) {
                      text.ifPresentOrElse(
                          written -> {
                            markersWritten.put(address, written);
                            unmarked.remove(address);
                          },
                          () -> unmarked.add(address));
                    }
                    end(task, text.isPresent());
                  },
                  loop);
      case CONFIRM ->
          markers
              .read(address)
              .thenAcceptAsync(
                  text ->
                      end(task, text.isPresent() && text.get().equals(markersWritten.get(address))),
                  loop);
      default -> running.put(task, workers.submit(() -> work(task, jobs)));
    }
  }

  private void work(Task task, Jobs jobs) {
    View view = jobs.view();
    Server server = view.serverAt(task.address());
    try {
      new ServerTask(task.kind(), server, jobs, survey(view.state()), throttle).run();
      loop.execute(
          () -> {
            if (task.kind() == Task.Kind.SWEEP) {
              jobs.noteSwept(server);
            }
            failures.remove(server.label());
            end(task, true);
          });
    } catch (InterruptedException newEpoch) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException failure) {
      if (!(failure instanceof AccessException)) {
        LOG.error("The leader's work on {} failed", server.label(), failure);
      }
      loop.execute(
          () -> {
            if (task.epoch() == epoch) {
              failures.put(server.label(), String.valueOf(failure.getMessage()));
            }
            end(task, false);
          });
    }
  }

  private void end(Task task, boolean succeeded) {
    running.remove(task);
    if (succeeded) {
      report.accept(task, true);
    } else {
      loop.after(RETRY_PAUSE, () -> report.accept(task, false));
    }
  }

  /** Does some work that blocks, outside any task. */
  void inBackground(RingState state, Consumer<Survey> work) {
    workers.execute(
        () -> {
          try {
            work.accept(survey(state));
          } catch (AccessException triedAgainLater) {
            LOG.debug("A server did not answer the leader: {}", triedAgainLater.getMessage());
          }
        });
  }

  private Survey survey(RingState state) {
    return new Survey(pool.settings(), state.cluster(), loop);
  }

  Duration ageOfEpoch() {
    return Duration.ofNanos(System.nanoTime() - enteredNanos);
  }

  /** Says why a task of this epoch last failed, unless it has succeeded since. */
  Optional<String> trouble() {
    return failures.entrySet().stream()
        .findFirst()
        .map(failure -> "work on %s fails: %s".formatted(failure.getKey(), failure.getValue()))
        .or(
            () ->
                unmarked.stream()
                    .findFirst()
                    .filter(address -> ageOfEpoch().compareTo(TIME_TO_CONNECT) > 0)
                    .map(address -> "the marker cannot be written on " + address));
  }

  @Override
  public void close() {
    workers.shutdownNow();
  }
}
