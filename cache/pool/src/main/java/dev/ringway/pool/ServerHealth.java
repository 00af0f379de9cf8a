package dev.ringway.pool;

import dev.ringway.ring.Server;
import dev.ringway.ring.change.Cluster;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.RunReport;
import dev.ringway.ring.change.StateFormat;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * What all threads know of one server: whether it answers, and whether its data may be served. Logs
 * one line when it stops answering and one when it is back, however many links see it.
 */
public final class ServerHealth {
  private static final Logger LOG = LoggerFactory.getLogger(ServerHealth.class);
  private static final String OLD_DATA =
      "it has restarted with data that may be out of date. The leader admits a node's current snapshot, and otherwise empties a cache's server; for a store, run 'ringway ring accept' or 'ringway ring wipe'";

  private static final String UNADMITTED =
      "it has restarted, and waits for the ring's leader to admit its snapshot";

  /** Long enough for every party to dial a node again, and to send the deletes that it owes. */
  private static final Duration CATCH_UP = Duration.ofMillis(300);

  private final Server server;
  private final String subject;
  private final Supplier<RingState> ring;
  private final UsedRuns usedRuns = new UsedRuns();
  private final AtomicBoolean down = new AtomicBoolean();
  private final AtomicLong markerReads = new AtomicLong();
  private volatile @Nullable String objection;
  private @Nullable String trustedRun;
  private long caughtUpNanos = System.nanoTime();
  private @Nullable Marker marker;

  ServerHealth(PoolSettings pool, Server server, Supplier<RingState> ring) {
    this.server = server;
    this.ring = ring;
    subject = "server %s of pool '%s'".formatted(server.label(), pool.name());
  }

  Server server() {
    return server;
  }

  public boolean isDown() {
    return down.get();
  }

  /** Whether it has the data of an earlier run, for which nobody has vouched. */
  public boolean hasOldData() {
    String cause = objection;
    return OLD_DATA.equals(cause) || UNADMITTED.equals(cause);
  }

  /**
   * Whether it has been fit for use, and for long enough to have had the deletes that it is owed.
   */
  public synchronized boolean hasCaughtUp() {
    return usedRuns.count() > 0 && System.nanoTime() - caughtUpNanos >= 0;
  }

  /** Grows for as long as the server answers and is fit for use. */
  public long signsOfLife() {
    return markerReads.get();
  }

  /** Why the server's data must not be used, or null. */
  public @Nullable String objection() {
    return objection;
  }

  /** What a caller is told. */
  String describe(String cause) {
    return subject + " is unavailable: " + cause;
  }

  /** Notes a failure, and returns what a caller is told. */
  String failed(String cause) {
    if (down.compareAndSet(false, true)) {
      LOG.warn("The {}", describe(cause));
    }
    return describe(cause);
  }

  void answered() {
    if (down.get() && objection == null && down.compareAndSet(true, false)) {
      LOG.info("The {} answers again", subject);
    }
  }

  /** Reads a marker, which seldom differs from the last one, or throws {@code Unreadable}. */
  synchronized Marker parse(String text) {
    if (marker == null || !marker.text().equals(text)) {
      marker = Marker.parse(text);
    }
    return marker;
  }

  synchronized boolean trusts(String run) {
    return run.equals(trustedRun);
  }

  /** Returns the report for the leader on what the server said in this epoch. */
  synchronized RunReport report(long epoch, Identity server) {
    Identity.Restart restart = server.restart();
    boolean isNextRun = trustedRun == null || trustedRun.equals(restart.restoredFrom());
    return new RunReport(
        epoch,
        server.run(),
        isNextRun ? restart.restoredFrom() : "",
        trusts(server.run()) && objection == null,
        restart.grace(),
        restart.isStopping());
  }

  /**
   * Notes that this run is fit for use, and returns how long other parties may yet owe it deletes.
   */
  synchronized Duration use(String run) {
    long now = System.nanoTime();
    if (!run.isEmpty() && usedRuns.add(run)) {
      caughtUpNanos = usedRuns.count() > 1 || down.get() ? now + CATCH_UP.toNanos() : now;
    }
    return Duration.ofNanos(Math.max(0, caughtUpNanos - now));
  }

  UsedRuns usedRuns() {
    return usedRuns;
  }

  /** Takes the operator's or the ring's word that the data of this run is good. */
  synchronized void trust(String run) {
    trustedRun = run;
  }

  /**
   * Decides from a marker's text whether the server's data may be used.
   *
   * @param keys how many the server has, with the marker; counts only for a run not yet trusted
   * @return the objection, or null
   */
  synchronized @Nullable String judge(
      Cluster cluster, String run, @Nullable String text, long keys) {
    String verdict;
    try {
      verdict = objectionTo(cluster, run, text == null ? null : parse(text), keys);
    } catch (StateFormat.Unreadable unreadable) {
      verdict = "its marker cannot be read: " + unreadable.getMessage();
    }
    if (verdict == null) {
      trustedRun = run;
      use(run);
      markerReads.incrementAndGet();
    } else if (!verdict.equals(objection)) {
      down.set(true);
      LOG.atLevel(verdict.equals(UNADMITTED) ? Level.INFO : Level.WARN)
          .log("The {}", describe(verdict));
    }
    objection = verdict;
    return verdict;
  }

  private @Nullable String objectionTo(
      Cluster cluster, String run, @Nullable Marker found, long keys) {
    RingState state = found == null ? null : found.state();
    if (state != null && !state.cluster().id().equals(cluster.id())) {
      return "it belongs to the cluster %s, not %s. To take it over, stop that cluster's routers and delete its key %s"
          .formatted(state.cluster().id(), cluster.id(), Marker.KEY);
    }
    boolean isVouchedFor = found == null ? trustedRun == null : found.isOfRun(run);
    boolean isEmpty = keys <= (found == null ? 0 : 1);
    if (trusts(run) || isVouchedFor || isEmpty) {
      return null;
    }
    return ring.get().runs().containsKey(server.address()) ? UNADMITTED : OLD_DATA;
  }
}
