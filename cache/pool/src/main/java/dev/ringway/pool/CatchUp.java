package dev.ringway.pool;

import dev.ringway.transport.TimeLimit;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends one link's deletes for failed writes ahead of its requests. Confined to the link's loop.
 *
 * <p>A cache's node that is back with its data still has what those writes meant to replace. So it
 * gets only deletes until every party has had time to send those that it owes.
 */
final class CatchUp {
  private static final Logger LOG = LoggerFactory.getLogger(CatchUp.class);

  private final Pipeline pipeline;
  private final ServerHealth health;
  private final DoomedKeys doomed;
  private final int database;
  private Identity server = Identity.UNKNOWN;
  private String servedRun = "";

  /** Null unless the server has restarted warm, and has had no request from this link since. */
  private @Nullable TimeLimit othersTime;

  CatchUp(Pipeline pipeline, ServerHealth health, int database) {
    this.database = database;
    this.pipeline = pipeline;
    this.health = health;
    doomed = pipeline.doomed();
  }

  /**
   * Takes a new connection, and returns for how long at least it must hold requests off, if at all.
   */
  Optional<Duration> begin(Identity greeted) {
    server = greeted;
    doomed.setMayBorrow(savesSnapshots());
    boolean isBackWarm =
        pipeline.hasRegrets() && server.restart().isWarm() && !server.run().equals(servedRun);
    Duration wait = health.use(server.run());
    if (isBackWarm && isOutdated()) {
      doomed.addEveryKey();
    }
    if (isBackWarm && (owesDeletes() || !wait.isZero())) {
      othersTime = TimeLimit.after(wait);
      return Optional.of(wait);
    }
    end();
    return Optional.empty();
  }

  private boolean isOutdated() {
    return health.usedRuns().outdate(server, database);
  }

  private void end() {
    othersTime = null;
    servedRun = server.run();
  }

  boolean isOver() {
    return othersTime == null && !owesDeletes();
  }

  /** Whether requests must wait, even if no delete can be sent now. */
  boolean isForAWarmNode() {
    return othersTime != null;
  }

  boolean owesDeletes() {
    return pipeline.hasDeletesToReplay() || doomed.isIncomplete();
  }

  boolean savesSnapshots() {
    return !server.restart().grace().isZero();
  }

  /** Sends more of the deletes, unless many are still unanswered. */
  void proceed() {
    if (othersTime == null) {
      doomed.forgetUnlisted();
    }
    if (doomed.isIncomplete()) {
      empty();
    } else if (pipeline.hasDeletesToReplay()
        && (pipeline.size() < DoomedKeys.BATCH || !pipeline.hasSentInTime())) {
      pipeline.replayDeletes();
    }
    if (othersTime != null && othersTime.hasPassed() && !owesDeletes()) {
      end();
    }
  }

  private void empty() {
    LOG.warn(
        "Emptying {}: {}",
        health.server().label(),
        isOutdated()
            ? "another run has answered at its address since its snapshot was saved"
            : "while it was away, a flush failed, or more writes than could be remembered");
    String run = server.run();
    pipeline.flushDatabase(
        ReplyListener.of(reply -> health.usedRuns().emptied(run, database), reason -> {}));
  }
}
