package dev.ringway.cluster;

import static org.apache.zookeeper.CreateMode.PERSISTENT;

import dev.ringway.pool.Membership;
import dev.ringway.ring.change.ChangeRefusedException;
import dev.ringway.ring.change.RingState;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A party's presence in ZooKeeper. One routine, the renewal, does all the upkeep: it registers,
 * acknowledges, reads the state and extends the lease. It runs four times in a lease, and at once
 * when the state or the acknowledgement is new, so nothing depends on a watch that may be lost.
 */
final class JoinedRecord implements RingRecord {
  private static final Logger LOG = LoggerFactory.getLogger(JoinedRecord.class);
  private static final int RENEWALS_PER_LEASE = 4;

  private final Session session;
  private final PoolPaths paths;
  private final Membership membership;
  private final StoredRing ring;
  private final Registration registration;
  private final Candidacy candidacy;
  private final Mirror mirror;
  private final Errands errands;
  private final @Nullable RingLock lock;
  private final Runnable renewSoon;
  private final Runnable publishSoon;

  private volatile boolean standing;
  private volatile boolean closed;
  private volatile Progress toPublish = Progress.NONE;
  private String lastComplaint = "";
  private long sessionThatSawTheLock = -1;

  /** The lock is null for a party that leaves it to others. */
  JoinedRecord(
      Session session,
      PoolPaths paths,
      Membership membership,
      Whereabouts whereabouts,
      @Nullable RingLock lock) {
    this.lock = lock;
    this.session = session;
    this.paths = paths;
    this.membership = membership;
    ring = new StoredRing(paths);
    registration = new Registration(paths, membership, whereabouts);
    candidacy = new Candidacy(session, paths);
    mirror = new Mirror(session, paths);
    errands = new Errands(session);
    renewSoon = errands.trigger(this::keepUp);
    publishSoon = errands.trigger(this::writeProgress);
  }

  void start() {
    membership.onChange(
        () -> {
          if (registration.isBehind()) {
            renewSoon.run();
          }
        });
    mirror.start(renewSoon);
    errands.repeat(renewSoon, membership.state().cluster().lease().dividedBy(RENEWALS_PER_LEASE));
  }

  private void keepUp() {
    try {
      session.call(this::renew);
      lastComplaint = "";
      if (standing) {
        candidacy.enter();
      } else {
        candidacy.withdraw();
      }
    } catch (CoordinatorException | ChangeRefusedException e) {
      if (closed) {
        return;
      }
      if (session.isConnected()) {
        // Whoever cannot follow the stored ring must not keep others from leading it.
        candidacy.withdraw();
        complain(String.valueOf(e.getMessage()));
      } else {
        session.reportDown();
      }
    }
  }

  private RingState renew(ZooKeeper zooKeeper) throws KeeperException, InterruptedException {
    long known = membership.state().epoch();
    long sent = System.nanoTime();
    if (lock != null && sessionThatSawTheLock != zooKeeper.getSessionId()) {
      lock.restore(zooKeeper, membership.state());
      sessionThatSawTheLock = zooKeeper.getSessionId();
    }
    registration.confirm(zooKeeper);
    RingState stored = ring.require(zooKeeper);
    if (stored.epoch() < known && stored.cluster().id().equals(clusterId())) {
      throw new CoordinatorException(
          ("ZooKeeper has an older ring in %s than the servers have, so changes and failover have"
                  + " stopped. If it was restored from a backup, restart one router with"
                  + " --take-over; if another ZooKeeper has taken over, use that one.")
              .formatted(paths.state()));
    }
    membership.renewByCoordinator(stored, sent);
    return stored;
  }

  private void complain(String complaint) {
    if (!complaint.equals(lastComplaint)) {
      lastComplaint = complaint;
      LOG.warn("{}", complaint);
    }
  }

  private String clusterId() {
    return membership.state().cluster().id();
  }

  @Override
  public CompletableFuture<RingState> read() {
    return errands.ask(this::renew);
  }

  @Override
  public CompletableFuture<Boolean> replace(RingState next) {
    boolean takesTheLead = !Objects.equals(next.leader(), membership.state().leader());
    Session.Work<Boolean> replacement = takesTheLead ? claim(next) : ring.replacement(next);
    return errands.ask(
        zooKeeper -> {
          boolean replaced = replacement.run(zooKeeper);
          membership.learn(replaced ? next : ring.require(zooKeeper));
          return replaced;
        });
  }

  /**
   * A leader that wakes from a pause hears of its successor before it hears that its session has
   * expired. So ZooKeeper itself checks the election, in the transaction that names a leader.
   */
  private Session.Work<Boolean> claim(RingState next) {
    String node = candidacy.winningNode();
    if (node == null) {
      return zooKeeper -> false;
    }
    Session.Work<Boolean> replacement = ring.replacement(next, Op.check(node, Nodes.ANY_VERSION));
    return zooKeeper -> {
      try {
        return replacement.run(zooKeeper);
      } catch (KeeperException.NoNodeException defeated) {
        candidacy.withdraw(); // The next renewal enters again.
        return false;
      }
    };
  }

  @Override
  public void standForElection() {
    standing = true;
    renewSoon.run();
  }

  @Override
  public void leaveElection() {
    standing = false;
    renewSoon.run();
  }

  @Override
  public boolean isElected() {
    return standing && isConnected() && candidacy.hasWon();
  }

  @Override
  public boolean isConnected() {
    return !closed && session.isConnected();
  }

  @Override
  public long lowestAcknowledged() {
    return isConnected()
        ? mirror.acknowledgements(clusterId()).stream().min(Long::compare).orElse(0L)
        : 0;
  }

  @Override
  public int parties() {
    return mirror.acknowledgements(clusterId()).size();
  }

  @Override
  public long rate() {
    return mirror.rate();
  }

  @Override
  public CompletableFuture<Void> setRate(long keysPerSecond) {
    return errands
        .ask(put(paths.rate(), SmallFormat.write(keysPerSecond)))
        .thenAccept(written -> {});
  }

  @Override
  public Progress progress() {
    return mirror.progress();
  }

  @Override
  public void publish(Progress progress) {
    toPublish = progress;
    publishSoon.run();
  }

  private void writeProgress() {
    try {
      session.call(put(paths.progress(), SmallFormat.write(toPublish)));
    } catch (CoordinatorException e) {
      LOG.debug("Progress was not published", e);
    }
  }

  private Session.Work<String> put(String path, byte[] data) {
    return zooKeeper -> {
      new Nodes(paths).put(zooKeeper, path, data, PERSISTENT);
      return path;
    };
  }

  /** Stops the upkeep. The registration and the candidacy end with the session. */
  void stop() {
    closed = true;
    errands.close();
    mirror.close();
  }
}
