package dev.ringway.cluster;

import dev.ringway.pool.Membership;
import dev.ringway.pool.PoolAccess;
import dev.ringway.ring.change.RingState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.client.ConnectStringParser;
import org.jspecify.annotations.Nullable;

/**
 * A process's connection to ZooKeeper. Safe to share between threads. But for {@code connect} and
 * {@code join}, a call blocks for a few seconds at most, and then throws {@link
 * CoordinatorException}.
 */
public final class Coordinator implements AutoCloseable {
  /** How long a dead party stays registered, and a dead leader elected, if the ensemble agrees. */
  public static final Duration SESSION_TIMEOUT = Duration.ofSeconds(3);

  private final Session session;
  private final Login login;
  private final String root;
  private final List<JoinedRecord> records = new CopyOnWriteArrayList<>();

  private Coordinator(String servers, Login login, String root) {
    session = new Session(servers, login);
    this.login = login;
    this.root = root;
  }

  /**
   * Starts connecting to {@code HOST:PORT,...[/PATH]}. The path need not exist.
   *
   * @throws IllegalArgumentException if the text has another form
   */
  public static Coordinator connect(String connectString) {
    return connect(connectString, null, List.of());
  }

  /**
   * Connects for the pools that have this {@link PoolAccess#ringPassword}.
   *
   * @param others passwords that their rings may still be locked with
   */
  public static Coordinator connect(
      String connectString, @Nullable String password, List<String> others) {
    String chroot = new ConnectStringParser(connectString).getChrootPath();
    String servers = connectString.split("/", 2)[0];
    return new Coordinator(
        servers, new Login(password, others), ZKPaths.makePath(chroot, "ringway"));
  }

  /** Returns the name by which ZooKeeper knows a session that has given this password. */
  public static String identityOf(String password) {
    return Login.idOf(password).getId();
  }

  /** Whether ZooKeeper answers, as last seen. Does not block. */
  public boolean isConnected() {
    return session.isConnected();
  }

  public Optional<RingState> stored(String pool) {
    return session.call(ring(pool)::read);
  }

  /** Stores the first state of a ring unless the pool has one, and returns what is stored. */
  public RingState found(String pool, RingState first) {
    return session.call(zooKeeper -> ring(pool).found(zooKeeper, first));
  }

  /** Returns the state that the pool's ring was founded with. */
  public Optional<RingState> first(String pool) {
    return session.call(ring(pool)::readFirst);
  }

  /**
   * Like {@link #found}, but first moves the old state, if it is still stored, to a backup node.
   */
  public RingState foundAnew(String pool, RingState old, RingState first) {
    return session.call(
        zooKeeper -> {
          ring(pool).setAside(zooKeeper, old);
          return ring(pool).found(zooKeeper, first);
        });
  }

  /**
   * Locks the stored ring against all who lack this connection's passwords, and returns it. With
   * only other passwords it unlocks the ring, and with none it leaves it as it is.
   *
   * @param trusted asked for if the ring is not locked yet: it must have no server beyond theirs
   */
  public RingState lock(String pool, Supplier<List<RingState>> trusted) {
    return session.call(
        zooKeeper -> {
          lockOf(pool).fit(zooKeeper, trusted);
          return ring(pool).require(zooKeeper);
        });
  }

  /** Stores the state if the stored one is the epoch before it. */
  public boolean replace(String pool, RingState next) {
    return session.call(ring(pool).replacement(next));
  }

  /** Returns where the pool's registered parties run. */
  public List<Whereabouts> parties(String pool) {
    String parties = PoolPaths.of(root, pool).parties();
    return session.call(
        zooKeeper -> {
          List<Whereabouts> all = new ArrayList<>();
          if (zooKeeper.exists(parties, false) != null) {
            for (String party : zooKeeper.getChildren(parties, false)) {
              try {
                SmallFormat.entry(zooKeeper.getData(parties + "/" + party, false, null))
                    .ifPresent(entry -> all.add(entry.whereabouts()));
              } catch (KeeperException.NoNodeException left) {
                // It is no longer a party.
              }
            }
          }
          return all;
        });
  }

  /** Registers a party, and keeps its state and its lease up to date until {@link #close}. */
  public RingRecord join(String pool, Membership membership) {
    return join(pool, membership, Whereabouts.here(/* handoverIsLoopback= */ false), null);
  }

  /**
   * Joins as a router: tells those who ask for the {@link #parties} where this one is, and keeps
   * the ring locked.
   */
  public RingRecord join(String pool, Membership membership, Whereabouts whereabouts) {
    return join(pool, membership, whereabouts, lockOf(pool));
  }

  private RingRecord join(
      String pool, Membership membership, Whereabouts whereabouts, @Nullable RingLock lock) {
    JoinedRecord record =
        new JoinedRecord(session, PoolPaths.of(root, pool), membership, whereabouts, lock);
    records.add(record);
    record.start();
    return record;
  }

  private RingLock lockOf(String pool) {
    return new RingLock(PoolPaths.of(root, pool), login);
  }

  private StoredRing ring(String pool) {
    return new StoredRing(PoolPaths.of(root, pool));
  }

  /** Ends the session, and with it every registration and candidacy. */
  @Override
  public void close() {
    records.forEach(JoinedRecord::stop);
    session.close();
  }
}
