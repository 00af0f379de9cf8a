package dev.ringway.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connection to ZooKeeper, through outages and expired sessions. Safe to share. */
final class Session implements AutoCloseable {
  /** How long a call waits for ZooKeeper. */
  static final Duration PATIENCE = Duration.ofSeconds(5);

  private static final Logger LOG = LoggerFactory.getLogger(Session.class);
  private static final int RETRY_MILLIS = 50;

  /**
   * Work within one session. It is begun again if the connection is lost, so it must be safe to.
   */
  interface Work<T> {
    T run(ZooKeeper zooKeeper) throws KeeperException, InterruptedException;
  }

  private final String servers;
  private final CuratorFramework curator;
  private final AtomicBoolean reportedDown = new AtomicBoolean();
  private volatile boolean connected;

  Session(String servers, Login login) {
    this.servers = servers;
    int timeout = (int) Coordinator.SESSION_TIMEOUT.toMillis();
    curator =
        CuratorFrameworkFactory.builder()
            .connectString(servers)
            .authorization(login.toSend())
            // The addresses that an ensemble has for itself may be out of this machine's reach.
            .ensembleTracker(false)
            .sessionTimeoutMs(timeout)
            .connectionTimeoutMs(timeout)
            .retryPolicy(new RetryNTimes(3, RETRY_MILLIS))
            .build();
    curator
        .getConnectionStateListenable()
        .addListener((client, state) -> note(state.isConnected()));
    curator.start();
  }

  static long deadline() {
    return System.nanoTime() + PATIENCE.toNanos();
  }

  CuratorFramework curator() {
    return curator;
  }

  boolean isConnected() {
    return connected;
  }

  <T> T call(Work<T> work) {
    return call(deadline(), work);
  }

  /** Blocks until the work is done, and begins no attempt after the deadline. */
  <T> T call(long deadline, Work<T> work) {
    try {
      while (awaitConnection(deadline)) {
        try {
          return work.run(handle());
        } catch (KeeperException.ConnectionLossException
            | KeeperException.SessionExpiredException
            | KeeperException.SessionMovedException lost) {
          Thread.sleep(RETRY_MILLIS); // Curator hears of the loss a moment later.
        }
      }
    } catch (KeeperException.NoAuthException locked) {
      throw new CoordinatorException(
          ("ZooKeeper at %s keeps %s locked. Give the password that the pool's other routers have:"
                  + " their handover password, or else the servers'. If you are changing or removing"
                  + " it, start each router once with --previous-password-file.")
              .formatted(servers, Objects.requireNonNullElse(locked.getPath(), "the ring")));
    } catch (KeeperException.AuthFailedException
        | KeeperException.SessionClosedRequireAuthException stranger) {
      throw new CoordinatorException(
          ("The login at ZooKeeper (%s) failed. Check the file in -Djava.security.auth.login.config;"
                  + " a user and password there also need -Dzookeeper.fips-mode=false.")
              .formatted(servers));
    } catch (KeeperException refusal) {
      throw new CoordinatorException(
          "ZooKeeper at %s refused a request (%s). Check that Ringway may write there."
              .formatted(servers, refusal.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw silence();
  }

  CoordinatorException silence() {
    return new CoordinatorException(
        "ZooKeeper at %s does not answer. Check that it is running, and try again."
            .formatted(servers));
  }

  /** Logs an outage, once. Curator reports none for a server that it has never reached. */
  void reportDown() {
    if (reportedDown.compareAndSet(false, true)) {
      LOG.warn(
          "ZooKeeper at {} does not answer. Requests are still served; ring changes and failover"
              + " wait until it is back",
          servers);
    }
  }

  private void note(boolean isConnected) {
    connected = isConnected;
    if (!isConnected) {
      reportDown();
    } else if (reportedDown.compareAndSet(true, false)) {
      LOG.info("ZooKeeper at {} answers again", servers);
    }
  }

  private boolean awaitConnection(long deadline) throws InterruptedException {
    long millis = NANOSECONDS.toMillis(deadline - System.nanoTime());
    return millis > 0 && curator.blockUntilConnected((int) millis, MILLISECONDS);
  }

  private ZooKeeper handle() throws KeeperException {
    try {
      return curator.getZookeeperClient().getZooKeeper();
    } catch (Exception unreachable) {
      throw new KeeperException.ConnectionLossException();
    }
  }

  @Override
  public void close() {
    curator.close();
  }
}
