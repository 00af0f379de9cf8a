package dev.ringway.pool;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Message;
import dev.ringway.ring.change.Lease;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;
import dev.ringway.transport.TimeLimit;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thread's pipeline to one server. It connects when needed, and again after a failure.
 *
 * <ul>
 *   <li>Requests leave in order, in one write for all that the loop read in one round. While a
 *       nearby server is busy with one write, the next gathers more: the server could not begin on
 *       it anyway, so the wait costs at most one short round trip.
 *   <li>A request is sent at most once. It is sent, and its reply counts, only while the {@link
 *       Conduct} permits the lease that routed it.
 *   <li>A deadline fails the caller and keeps the connection. Closing it would not cancel a write,
 *       which a paused server could then run after a newer one from the next connection.
 *   <li>While overdue replies are outstanding the server is silent, and new requests fail at once.
 * </ul>
 *
 * <p>Confined to its loop.
 */
public final class ServerLink implements Destination {
  static final int MAX_WAITING = 1 << 20;
  static final int MAX_UNSENT_BYTES = 768 << 20;

  private static final Duration RECONNECT_PAUSE = Duration.ofMillis(100);
  private static final Duration PROBE_PAUSE = Duration.ofSeconds(1);

  private static final String CATCHING_UP =
      "it is back, and first gets the deletes for failed writes";

  private final Loop loop;
  private final Endpoint endpoint;
  private final Conduct conduct;
  private final ServerHealth health;
  private final long timeoutNanos;
  private final Pipeline pipeline;
  private final CatchUp catchUp;
  private final Chore flush = new Chore(this::flush);
  private final Chore deadline = new Chore(this::checkDeadline);
  private final Chore probe = new Chore(this::probe);
  private Phase phase = Phase.UNCONNECTED;
  private @Nullable ServerConnection connection;
  private Runnable whenClosed = () -> {};
  private @Nullable TimeLimit rest;
  private long connectionsLost;
  private boolean isSlow;

  /** Why requests fail at once for now, or null. */
  private @Nullable String refusal;

  private enum Phase {
    UNCONNECTED,
    DIALLING,
    CONNECTED,
    /** For good. A dial that is still under way is hung up when it arrives. */
    CLOSED
  }

  ServerLink(Loop loop, Endpoint endpoint, Conduct conduct, Lease lease) {
    this.loop = loop;
    this.endpoint = endpoint;
    this.conduct = conduct;
    health = endpoint.health();
    timeoutNanos = endpoint.timeout().toNanos();
    pipeline = new Pipeline(endpoint, conduct, lease);
    catchUp = new CatchUp(pipeline, health, endpoint.mode().database());
  }

  void countIn(PoolCounts pool) {
    whenClosed = pool.add(health.server().address(), pipeline.counts());
  }

  @Override
  public void send(KeyList request, ReplyListener listener) {
    String reason = whyRefused();
    if (reason == null) {
      pipeline.add(request, listener);
      sendSoon();
    } else {
      pipeline.noteRefused(request);
      listener.failed(reason);
    }
  }

  /**
   * The write goes even to a silent server: its sender could not know that it was dropped, and
   * would read the old value once the server is back.
   */
  @Override
  public void sendAndForget(KeyList write) {
    if (isSilent() && overload() == null) {
      pipeline.add(write, ReplyListener.NOBODY);
      sendSoon();
    } else {
      send(write, ReplyListener.NOBODY);
    }
  }

  @Override
  public void sendTogether(List<? extends KeyList> requests, ReplyListener listener) {
    String reason = whyRefused();
    if (reason == null) {
      pipeline.addTogether(requests, listener);
      sendSoon();
    } else {
      requests.forEach(pipeline::noteRefused);
      requests.forEach(request -> listener.failed(reason));
    }
  }

  @Override
  public void ask(Message request, ReplyListener listener) {
    String reason = whyRefused();
    if (reason == null) {
      pipeline.addOwn(request, listener);
      sendSoon();
    } else {
      listener.failed(reason);
    }
  }

  @Override
  public boolean isSilent() {
    return pipeline.hasOverdue();
  }

  @Override
  public long connectionsLost() {
    return connectionsLost;
  }

  /** Whether its last failure was a wait that ran out, which says less than a refusal does. */
  boolean isSlow() {
    return isSlow;
  }

  boolean isIdle() {
    return pipeline.size() == 0;
  }

  /** Returns what the server said of itself, or null while no connection is ready. */
  public @Nullable Identity identity() {
    return connection != null && connection.isReady() ? connection.identity() : null;
  }

  /**
   * Puts later requests under another lease.
   *
   * @return whether earlier ones are unanswered. Only then does the observer learn when they end
   */
  boolean enter(Lease next, ReplyListener observer) {
    boolean isBusy = pipeline.size() > 0;
    pipeline.enter(next, isBusy || connection != null, isBusy ? observer : ReplyListener.NOBODY);
    flush.afterReads(loop);
    return isBusy;
  }

  private @Nullable String whyRefused() {
    return refusal != null ? refusal : overload();
  }

  private @Nullable String overload() {
    long unsentBytes = pipeline.unsentBytes() + (connection == null ? 0 : connection.backlog());
    return pipeline.size() >= MAX_WAITING || unsentBytes > MAX_UNSENT_BYTES
        ? health.failed("too many requests are waiting for it")
        : null;
  }

  private void sendSoon() {
    if (pipeline.unsentBytes() >= Connection.FULL_WRITE_BYTES) {
      flush();
    } else {
      flush.afterReads(loop);
    }
  }

  private void flush() {
    if (!pipeline.hasUnsent()) {
      return;
    }
    long now = System.nanoTime();
    pipeline.startClocks(now);
    if (timeoutNanos > 0) {
      deadline.after(loop, timeoutNanos);
    }
    if (connection == null) {
      connect();
    } else if (connection.isReady()
        && (!pipeline.hasSentInTime()
            || !connection.isNearby()
            || pipeline.unsentBytes() >= Connection.FULL_WRITE_BYTES)) {
      connection.transmit(now);
    }
  }

  void connect() {
    if (phase == Phase.UNCONNECTED) {
      phase = Phase.DIALLING;
      loop.connect(
          endpoint.address(),
          endpoint.tls(),
          endpoint.pool().keepAlive(),
          endpoint.connectLimit(),
          this::connected,
          this::couldNotConnect);
    }
  }

  private Session connected(Connection socket) {
    ServerConnection opened = new ServerConnection(this, socket, endpoint, conduct, pipeline);
    connection = opened;
    pipeline.counts().setConnected(true);
    if (phase == Phase.CLOSED) {
      close();
    } else {
      phase = Phase.CONNECTED;
      opened.greet();
      loop.after(endpoint.greetingLimit(), () -> endIfUngreeted(opened));
    }
    return opened;
  }

  /** With no request waiting, no deadline would end it. */
  private void endIfUngreeted(ServerConnection opened) {
    if (!opened.isReady() && pipeline.size() == 0) {
      isSlow = true;
      opened.end("no reply within " + endpoint.greetingLimit().toMillis() + " ms");
    }
  }

  private void couldNotConnect(String cause) {
    isSlow = false;
    if (phase != Phase.CLOSED) {
      phase = Phase.UNCONNECTED;
      pipeline.counts().connectionFailed();
      pauseAndFailAll(health.failed(cause));
    }
  }

  void greeted(Identity server) {
    Optional<Duration> wait =
        conduct instanceof PartyConduct ? catchUp.begin(server) : Optional.empty();
    if (wait.isPresent()) {
      loop.after(wait.get(), this::probe);
      String reason = health.describe(CATCHING_UP);
      refusal = reason;
      pipeline.dropUnsent().forEach(caller -> caller.failed(reason));
    }
  }

  boolean owesDeletes() {
    return catchUp.owesDeletes();
  }

  /** Whether the server said so when this link last reached it. */
  boolean savesSnapshots() {
    return catchUp.savesSnapshots();
  }

  /**
   * Takes a key, or null for all, whose write failed before it got here while the server is away.
   */
  void regret(byte @Nullable [] key) {
    if (connection == null && health.isDown() && pipeline.hasRegrets() && phase != Phase.CLOSED) {
      if (key == null) {
        pipeline.doomed().addEveryKey();
      } else {
        pipeline.doomed().add(key);
      }
      if (refusal == null && phase == Phase.UNCONNECTED) {
        pauseAndFailAll(health.describe("it cannot be reached"));
      }
    }
  }

  /** The greeting is over, or some replies have been dealt out. */
  void heard() {
    if (!pipeline.hasOverdue() && phase != Phase.CLOSED) {
      isSlow = false;
      refusal = catchUp.isOver() || proceedToCatchUp() ? null : health.describe(CATCHING_UP);
    }
    if (pipeline.hasUnsent() && !pipeline.hasSentInTime()) {
      flush.afterReads(loop);
    }
  }

  /** Keeps the deletes from going round in a loop while the server refuses them. */
  void restFromDeletes() {
    if (rest == null || rest.hasPassed()) {
      rest = TimeLimit.after(RECONNECT_PAUSE);
    }
  }

  /** Sends deletes that are owed, and returns whether requests may follow them. */
  private boolean proceedToCatchUp() {
    if ((rest == null || rest.hasPassed())
        && conduct.permits(pipeline.unsentLease(), System.nanoTime())) {
      catchUp.proceed();
      return catchUp.isOver();
    }
    probe.after(loop, RECONNECT_PAUSE.toNanos());
    return !catchUp.isForAWarmNode();
  }

  void disconnected(String cause, boolean wasReady, boolean refusedMode) {
    pipeline.counts().setConnected(false);
    if (connection != null && connection.hasHungUp()) {
      pipeline.counts().serverHungUp();
    } else if (phase != Phase.CLOSED) {
      pipeline.counts().connectionFailed();
    }
    connection = null;
    connectionsLost++;
    if (phase == Phase.CLOSED) {
      pipeline.failAll(cause);
      return;
    }
    phase = Phase.UNCONNECTED;
    if (wasReady && pipeline.size() == 0 && !catchUp.owesDeletes()) {
      // Servers close idle connections, which is no failure.
      refusal = null;
    } else {
      // A server that lacks a database or RESP3 is in good health.
      pauseAndFailAll(refusedMode ? health.describe(cause) : health.failed(cause));
    }
  }

  /** The pause keeps a dead server from being dialled once for every request. */
  private void pauseAndFailAll(String reason) {
    refusal = reason;
    loop.after(RECONNECT_PAUSE, this::endPause);
    pipeline.failAll(reason);
  }

  private void endPause() {
    if (catchUp.owesDeletes()) {
      // They go first, so new requests are refused until there is a connection.
      connect();
    } else if (!pipeline.hasOverdue() && phase != Phase.CLOSED) {
      refusal = null;
    }
  }

  private void checkDeadline() {
    long now = System.nanoTime();
    if (pipeline.longestWait(now) >= timeoutNanos) {
      timeOut("no reply within " + endpoint.timeout().toMillis() + " ms", now);
    }
    if (pipeline.hasAnyInTime()) {
      deadline.after(loop, timeoutNanos - pipeline.longestWait(now));
    }
  }

  private void timeOut(String cause, long now) {
    isSlow = true;
    ServerConnection open = connection;
    if (open == null || !open.isReady()) {
      pipeline.counts().timedOut(pipeline.unsentRequests());
    }
    if (open == null) {
      String hint = endpoint.tls() == null ? "" : "; check that it runs, and speaks TLS";
      pauseAndFailAll(health.failed(cause + hint));
    } else if (!open.isReady()) {
      open.end(cause);
    } else {
      String reason = health.failed(cause);
      refusal = reason;
      open.transmit(now);
      pipeline.timeOut(timeoutNanos, now, reason);
      flush();
      probe.after(loop, PROBE_PAUSE.toNanos());
    }
  }

  /** Only traffic makes a host that has restarted reset a connection which it no longer knows. */
  private void probe() {
    if (pipeline.hasOverdue() && connection != null) {
      if (!pipeline.hasAnyInTime() && connection.backlog() == 0) {
        pipeline.addOwn(endpoint.protocol()::writeProbe, ReplyListener.NOBODY);
        flush();
      }
      probe.after(loop, PROBE_PAUSE.toNanos());
    } else if (connection != null && connection.isReady()) {
      heard();
    }
  }

  /** Fails what is unanswered, and all later requests. */
  public void close() {
    phase = Phase.CLOSED;
    refusal = health.describe("it is no longer in use");
    if (connection != null) {
      connection.end(refusal);
    } else {
      pipeline.failAll(refusal);
    }
    pipeline.doomed().clear();
    whenClosed.run();
  }
}
