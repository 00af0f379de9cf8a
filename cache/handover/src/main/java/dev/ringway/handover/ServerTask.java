package dev.ringway.handover;

import dev.ringway.cluster.RingRecord;
import dev.ringway.handover.move.Jobs;
import dev.ringway.handover.move.Outcome;
import dev.ringway.handover.survey.AccessException;
import dev.ringway.handover.survey.ServerAccess;
import dev.ringway.handover.survey.Survey;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Leftovers;
import dev.ringway.ring.change.Task;
import dev.ringway.ring.change.View;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Does a task that concerns a server's keys or connections, on a worker thread. */
record ServerTask(Task.Kind kind, Server server, Jobs jobs, Survey survey, Throttle throttle) {
  /** Returns when it has succeeded, or throws {@link AccessException}. */
  void run() throws InterruptedException {
    long epoch = jobs.view().state().epoch();
    claim();
    try (ServerAccess access = survey.open(server)) {
      switch (kind) {
        case CUT_OFF -> access.cutOff(epoch);
        case EMPTY -> {
          access.cutOff(epoch);
          access.empty();
        }
        case CLEAN -> clean(access);
        case SWEEP -> sweep(access);
        case MARK, CONFIRM -> throw new IllegalArgumentException(kind + " concerns the marker");
      }
    }
    // What was listed must have been the data that is served, and not an old snapshot's.
    claim();
  }

  /** Unlike a sweep it has no rate limit, since a failover waits for it. */
  private void clean(ServerAccess access) throws InterruptedException {
    Leftovers leftovers = new Leftovers(jobs.view());
    String address = server.address();
    new KeyPass(
            survey.loop(),
            new Throttle(() -> RingRecord.NO_RATE_LIMIT),
            (key, offset, length) -> leftovers.include(address, key, offset, length),
            (key, outcome) -> jobs.remove(server, key, outcome))
        .run(access);
  }

  /**
   * No party writes to a source now, so one listing has all its keys. A store makes sure of that.
   */
  private void sweep(ServerAccess access) throws InterruptedException {
    View view = jobs.view();
    int own = view.servers().indexOf(server);
    KeyPass.Picker leaving = (key, offset, length) -> view.sourceOf(key, offset, length) == own;
    long found;
    do {
      found = new KeyPass(survey.loop(), throttle, leaving, jobs::move).run(access);
    } while (found > 0 && !survey.pool().isCacheIn(view.state()));
  }

  private void claim() throws InterruptedException {
    CompletableFuture<Optional<String>> failure = new CompletableFuture<>();
    Outcome outcome =
        new Outcome() {
          @Override
          public void succeeded(long bytes) {
            failure.complete(Optional.empty());
          }

          @Override
          public void failed(String reason) {
            failure.complete(Optional.of(reason));
          }
        };
    survey.loop().execute(() -> jobs.claim(server, survey.pool().database(), outcome));
    try {
      failure
          .get()
          .ifPresent(
              reason -> {
                throw new AccessException(reason);
              });
    } catch (ExecutionException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
