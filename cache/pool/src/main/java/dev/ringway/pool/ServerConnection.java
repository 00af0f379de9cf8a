package dev.ringway.pool;

import dev.ringway.protocol.Deadline;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.ReplyScanner;
import dev.ringway.ring.change.Lease;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Session;
import java.util.List;

/** One socket of a {@link ServerLink}, from its greeting to its end: it drives the pipeline. */
final class ServerConnection implements Session {
  private static final long NEARBY_NANOS = 250_000;

  private final ServerLink link;
  private final Connection socket;
  private final Endpoint endpoint;
  private final Conduct conduct;
  private final Pipeline pipeline;
  private final ReplyScanner scanner;
  private final DeadlineStamps stamps;
  private final Greeting greeting;
  private final long runWithinNanos;
  private final Reply reply = new Reply();
  private long tokenSalt;
  private long replies;
  private boolean heard;
  private boolean ready;
  private boolean ended;
  private boolean hungUp;
  private boolean nearby;
  private boolean timing;
  private long sentNanos;

  ServerConnection(
      ServerLink link, Connection socket, Endpoint endpoint, Conduct conduct, Pipeline pipeline) {
    this.link = link;
    this.socket = socket;
    this.endpoint = endpoint;
    this.conduct = conduct;
    this.pipeline = pipeline;
    scanner = endpoint.protocol().newReplyScanner();
    stamps = new DeadlineStamps(endpoint.protocol());
    greeting = new Greeting(endpoint, stamps);
    runWithinNanos = endpoint.runWithin().toNanos();
  }

  void greet() {
    conduct.greet(greeting, pipeline.oldestLease());
    goOnGreeting();
  }

  private void goOnGreeting() {
    greeting.takeModeAtEnd();
    send(greeting.unsent());
    if (greeting.isOver()) {
      ready = true;
      tokenSalt = greeting.tokenSalt();
      if (stamps.isInUse()) {
        socket.loop().after(DeadlineStamps.RESYNC, this::readClock);
      }
      link.greeted(identity());
      link.heard();
    }
  }

  private void readClock() {
    if (!ended) {
      if (!pipeline.hasOverdue()) {
        sendStamp();
      }
      socket.loop().after(DeadlineStamps.RESYNC, this::readClock);
    }
  }

  boolean isReady() {
    return ready;
  }

  /** Whether it was the server that ended the connection. */
  boolean hasHungUp() {
    return hungUp;
  }

  Identity identity() {
    return greeting.identity();
  }

  /** Whether the server has ever answered so fast that the network between cannot be long. */
  boolean isNearby() {
    return nearby;
  }

  long backlog() {
    return socket.backlog();
  }

  /** Sends what is unsent, or fails it if it may not be sent. */
  void transmit(long nowNanos) {
    String objection = conduct.heedsObjections() ? endpoint.health().objection() : null;
    if (objection == null && conduct.permits(pipeline.unsentLease(), nowNanos)) {
      sendUnsent(nowNanos);
      return;
    }
    String reason =
        objection != null ? endpoint.health().describe(objection) : conduct.whyNotPermitted();
    List<ReplyListener> callers = pipeline.dropUnsent();
    sendUnsent(nowNanos);
    callers.forEach(caller -> caller.failed(reason));
  }

  private void sendUnsent(long nowNanos) {
    if (ended || !pipeline.hasUnsent()) {
      return;
    }
    pipeline.startClocks(nowNanos);
    if (stamps.isInUse()) {
      stateDeadline(nowNanos);
    }
    if (pipeline.sent() == 0) {
      timing = !nearby;
      sentNanos = nowNanos;
    }
    send(pipeline.takeUnsent(tokenSalt));
  }

  private void stateDeadline(long nowNanos) {
    Lease lease = pipeline.unsentLease();
    long leaseLeft = lease.view().state().isStored() ? lease.endNanos() - nowNanos : Long.MAX_VALUE;
    long callerLeft =
        runWithinNanos > 0
            ? pipeline.unsentSinceNanos() + runWithinNanos - nowNanos
            : Long.MAX_VALUE;
    long left = Math.min(leaseLeft, callerLeft);
    if (left != Long.MAX_VALUE && stamps.moveTo(nowNanos + left, nowNanos)) {
      sendStamp();
    }
  }

  private void sendStamp() {
    Output out = greeting.unsent();
    stamps.write(out, replies + pipeline.sent());
    send(out);
  }

  private void send(Output out) {
    if (endpoint.tls() != null && endpoint.pool().backend() == Backend.MEMCACHED) {
      socket.sendWithLastByteApart(out.bytes(), 0, out.size());
    } else {
      socket.send(out.bytes(), 0, out.size());
    }
    out.clear();
  }

  @Override
  public int received(byte[] bytes, int from, int to) {
    long now = System.nanoTime();
    if (timing) {
      timing = false;
      nearby = now - sentNanos < NEARBY_NANOS;
    }
    long before = replies;
    int at = from;
    try {
      Lease permitted = null;
      while (at < to && !ended && scanner.scan(bytes, at, to, reply)) {
        at += reply.length();
        if (!heard && isRebuffed()) {
          break;
        }
        if (bytes[reply.start()] == '>' && conduct.takesPush(reply)) {
          continue;
        }
        if (!ready || stamps.isAnsweredAt(replies) || pipeline.sent() == 0) {
          takeOwnReply(now);
        } else {
          Lease lease = pipeline.oldestLease();
          permitted = lease == permitted || conduct.permits(lease, now) ? lease : null;
          pipeline.countReply(now);
          dealOut(permitted != null);
        }
      }
    } catch (ReplyScanner.Malformed malformed) {
      end(String.valueOf(malformed.getMessage()));
    }
    reply.release();
    pipeline.settleCounts(now);
    pipeline.counts().received(replies > before ? at - from : 0);
    if (replies > before && !ended) {
      pipeline.endOfReplies();
      if (!pipeline.hasOverdue()) {
        endpoint.health().answered();
      }
      link.heard();
    }
    return at;
  }

  private boolean isRebuffed() {
    heard = true;
    boolean gavePassword = endpoint.credentials() != null;
    String rebuff =
        gavePassword || reply.isError()
            ? Rebuffs.inFirstReply(reply.toString(), gavePassword)
            : null;
    if (rebuff != null) {
      end(rebuff);
    }
    return ended;
  }

  private void dealOut(boolean isPermitted) {
    replies++;
    if (!isPermitted) {
      pipeline.failOldest(conduct.whyNotPermitted());
    } else if (reply.isError() && reply.toString().endsWith(Deadline.PASSED)) {
      pipeline.failOldest(endpoint.health().describe(Deadline.PASSED));
    } else {
      if (reply.isError() && pipeline.hasRegrets() && Rebuffs.takesNoWrites(reply.toString())) {
        pipeline.regretOldest();
        link.restFromDeletes();
      }
      pipeline.replied(reply, tokenSalt);
    }
  }

  private void takeOwnReply(long nowNanos) {
    if (!ready) {
      String refusal = greeting.answered(reply);
      if (refusal != null) {
        end(refusal);
      } else {
        goOnGreeting();
      }
    } else if (stamps.isAnsweredAt(replies) && !reply.isError()) {
      stamps.answered(reply, nowNanos);
    } else {
      end(reply.isError() ? "it said " + reply : "it sent a reply to no request");
    }
  }

  @Override
  public void inputEnded() {
    closed();
  }

  @Override
  public void refused(String reason) {
    end(reason);
  }

  @Override
  public void broken(String cause) {
    end(cause);
  }

  @Override
  public void closed() {
    hungUp = true;
    end(heard ? "it closed the connection" : Rebuffs.hungUp(endpoint.tls() != null));
  }

  void end(String cause) {
    if (!ended) {
      ended = true;
      // What the kernel has not delivered yet must not reach the server after newer requests.
      socket.reset();
      greeting.ended();
      link.disconnected(cause, ready, greeting.refusedMode());
    }
  }
}
