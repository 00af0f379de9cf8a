package dev.ringway.pool;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.ring.Server;
import dev.ringway.transport.Address;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One thread's pipeline to one server. It connects when needed, and again after a failure.
 *
 * <ul>
 *   <li>Requests leave in order, in one write for all that the loop read in one round. While a
 *       nearby server is busy with one write, the next gathers more: the server could not begin on
 *       it anyway, so the wait costs at most one short round trip.
 *   <li>A request is sent at most once.
 *   <li>A deadline fails the caller and keeps the connection. Closing it would not cancel a write,
 *       which a paused server could then run after a newer one from the next connection.
 *   <li>While overdue replies are outstanding the server is silent, and new requests fail at once.
 * </ul>
 *
 * <p>Confined to its loop.
 */
public final class ServerLink {
  static final int MAX_WAITING = 1 << 20;
  static final int MAX_UNSENT_BYTES = 768 << 20;

  private static final ReplyListener NOBODY =
      new ReplyListener() {
        @Override
        public void replied(Reply reply) {}

        @Override
        public void failed(String reason) {}
      };
  private static final Duration LONGEST_CONNECT = Duration.ofSeconds(10);
  private static final Duration RECONNECT_PAUSE = Duration.ofMillis(100);
  private static final Duration PROBE_PAUSE = Duration.ofSeconds(1);

  private final Loop loop;
  private final Protocol protocol;
  private final PoolSettings settings;
  private final Address address;
  private final ServerHealth health;
  private final long timeoutNanos;

  private final Waiting waiting = new Waiting();
  private final Outbox outbox = new Outbox(waiting);
  private final Runnable flushTask = this::flushQueued;

  private @Nullable ServerConnection connection;
  private boolean dialling;
  private boolean flushIsQueued;
  private boolean deadlineIsWatched;
  private boolean probeIsQueued;
  private boolean closed;

  /** How many of those in {@link #waiting} have been sent. */
  private int inFlight;

  /** Replies that nobody waits for any more. They all come before those in {@link #waiting}. */
  private int overdue;

  /** Why requests fail at once for now, or null. */
  private @Nullable String refusal;

  ServerLink(
      Loop loop, Protocol protocol, PoolSettings settings, Server server, ServerHealth health) {
    this.loop = loop;
    this.protocol = protocol;
    this.settings = settings;
    this.health = health;
    address =
        server.isUnixSocket()
            ? new Address.Unix(Path.of(server.host()))
            : new Address.Tcp(server.host(), server.port());
    timeoutNanos = settings.timeout().toNanos();
  }

  /** Sends a request. The listener may learn of a failure before this returns. */
  public void send(KeyList request, ReplyListener listener) {
    if (refusal != null) {
      listener.failed(refusal);
    } else {
      enqueue(request, listener);
    }
  }

  /**
   * Sends a write whose outcome nobody will learn. It goes even to a silent server: its sender
   * could not know that it was dropped, and would read the old value once the server is back.
   */
  public void sendAndForget(KeyList write) {
    if (refusal == null || isSilent()) {
      enqueue(write, NOBODY);
    }
  }

  /** Whether the server has left requests unanswered past their deadline. */
  public boolean isSilent() {
    return overdue > 0;
  }

  private void enqueue(KeyList request, ReplyListener listener) {
    long unsentBytes = outbox.size() + (connection == null ? 0 : connection.backlog());
    if (waiting.size() + overdue >= MAX_WAITING || unsentBytes > MAX_UNSENT_BYTES) {
      listener.failed(health.failed("too many requests are waiting for it"));
    } else {
      outbox.add(request, listener);
      sendSoon();
    }
  }

  private void sendSoon() {
    if (outbox.size() >= Connection.FULL_WRITE_BYTES) {
      flush();
    } else if (!flushIsQueued) {
      flushIsQueued = true;
      loop.afterReads(flushTask);
    }
  }

  private void flushQueued() {
    flushIsQueued = false;
    flush();
  }

  void flush() {
    if (waiting.size() == inFlight) {
      return;
    }
    long now = System.nanoTime();
    if (timeoutNanos > 0) {
      waiting.stamp(now);
      watchDeadline(timeoutNanos);
    }
    if (connection == null) {
      connect();
    } else if (connection.isReady()
        && (inFlight == 0
            || !connection.isNearby()
            || outbox.size() >= Connection.FULL_WRITE_BYTES)) {
      if (inFlight + overdue == 0) {
        connection.timeNextReply(now);
      }
      transmit(connection);
    }
  }

  private void transmit(ServerConnection open) {
    inFlight = waiting.size();
    open.send(outbox.sealed());
  }

  void connect() {
    if (connection == null && !dialling && !closed) {
      dialling = true;
      Duration patience = timeoutNanos > 0 ? settings.timeout() : LONGEST_CONNECT;
      loop.connect(address, settings.keepAlive(), patience, this::connected, this::couldNotConnect);
    }
  }

  private Session connected(Connection socket) {
    dialling = false;
    ServerConnection opened = new ServerConnection(this, socket, protocol);
    connection = opened;
    if (closed) {
      close();
    } else {
      opened.greet(settings);
      flush();
    }
    return opened;
  }

  private void couldNotConnect(String cause) {
    dialling = false;
    pauseAndFailAll(cause);
  }

  void replied(Reply reply) {
    if (overdue > 0) {
      if (--overdue == 0) {
        refusal = null;
        health.answered();
      }
    } else if (inFlight > 0) {
      health.answered();
      outbox.noteSizeOf(reply);
      inFlight--;
      waiting.removeOldest().replied(reply);
      if (inFlight == 0 && waiting.size() > 0) {
        sendSoon();
      }
    } else if (connection != null) {
      connection.end(reply.isError() ? "it said " + reply : "it sent a reply to no request");
    }
  }

  void disconnected(String cause) {
    boolean wasIdle = waiting.size() == 0 && connection != null && connection.isReady();
    connection = null;
    overdue = 0;
    if (closed) {
      failAll(health.describe("the pool is closed"));
    } else if (wasIdle) {
      // Servers close idle connections, which is no failure.
      refusal = null;
    } else {
      pauseAndFailAll(cause);
    }
  }

  /** The pause keeps a dead server from being dialled once for every request. */
  private void pauseAndFailAll(String cause) {
    String reason = health.failed(cause);
    refusal = reason;
    loop.after(
        RECONNECT_PAUSE,
        () -> {
          if (overdue == 0 && !closed) {
            refusal = null;
          }
        });
    failAll(reason);
  }

  private void failAll(String reason) {
    outbox.sealed().clear();
    inFlight = 0;
    for (int left = waiting.size(); left > 0; left--) {
      waiting.removeOldest().failed(reason);
    }
  }

  private void watchDeadline(long nanos) {
    if (!deadlineIsWatched) {
      deadlineIsWatched = true;
      loop.after(Duration.ofNanos(nanos), this::checkDeadline);
    }
  }

  private void checkDeadline() {
    deadlineIsWatched = false;
    long now = System.nanoTime();
    if (waiting.longestWait(now) >= timeoutNanos) {
      timeOut("no reply within " + settings.timeout().toMillis() + " ms", now);
    }
    if (waiting.size() > 0) {
      watchDeadline(timeoutNanos - waiting.longestWait(now));
    }
  }

  private void timeOut(String cause, long now) {
    if (connection == null) {
      pauseAndFailAll(cause);
    } else if (!connection.isReady()) {
      connection.end(cause);
    } else {
      String reason = health.failed(cause);
      refusal = reason;
      transmit(connection);
      while (waiting.longestWait(now) >= timeoutNanos) {
        inFlight--;
        overdue++;
        waiting.removeOldest().failed(reason);
      }
      probeLater();
    }
  }

  private void probeLater() {
    if (!probeIsQueued) {
      probeIsQueued = true;
      loop.after(PROBE_PAUSE, this::probe);
    }
  }

  /** Only traffic makes a host that has restarted reset a connection which it no longer knows. */
  private void probe() {
    probeIsQueued = false;
    if (overdue > 0 && connection != null) {
      if (waiting.size() == 0 && connection.backlog() == 0) {
        protocol.writeProbe(outbox.sealed());
        overdue++;
        transmit(connection);
      }
      probeLater();
    }
  }

  void close() {
    closed = true;
    refusal = health.describe("the pool is closed");
    if (connection != null) {
      connection.end(refusal);
    } else {
      failAll(refusal);
    }
  }
}
