package dev.ringway.client;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.pool.Conduct;
import dev.ringway.pool.Greeting;
import dev.ringway.pool.LinkMode;
import dev.ringway.pool.Pool;
import dev.ringway.pool.ReplyListener;
import dev.ringway.pool.ServerLink;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespReader;
import dev.ringway.protocol.RespVersion;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Lease;
import dev.ringway.transport.Loop;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One connection on which a server announces changed keys, by {@code CLIENT TRACKING}. Once it is
 * lost it stays lost, since announcements may have been missed.
 *
 * <p>A server answers a request only after it has announced every write that it had acknowledged
 * when the request was sent. So each answer proves that nothing older is unheard.
 *
 * <p>Confined to the {@link NearWatch}'s loop.
 */
final class NearLink implements Conduct {
  private static final LinkMode MODE = new LinkMode(Protocol.RESP, 0, RespVersion.RESP3);

  private final NearCaches caches;
  private final Runnable onChange;
  private final ServerLink link;
  private final Set<String> asked = new HashSet<>();
  private final Set<String> subscribed = new HashSet<>();
  private long heardUpTo;
  private @Nullable String loss;
  private boolean wasRefused;

  /** Tells {@code onChange} of each new subscription, and of its loss. */
  NearLink(Pool pool, Loop loop, Server server, NearCaches caches, Runnable onChange) {
    this.caches = caches;
    this.onChange = onChange;
    link = pool.openLink(loop, server, MODE, this, pool.membership().lease());
  }

  /** Subscribes to the caches that are new to it. */
  void subscribe() {
    for (String prefix : caches.prefixes()) {
      if (loss == null && asked.add(prefix)) {
        link.ask(
            out -> Resp.command(out, "CLIENT", "TRACKING", "ON", "BCAST", "PREFIX", prefix),
            new Answer(prefix));
      }
    }
  }

  void sendHeartbeat() {
    if (loss == null && isInUse() && !link.isSilent()) {
      link.ask(out -> Resp.command(out, "PING"), new Answer(null));
    }
  }

  /** Whether some copy may depend on it. */
  boolean isInUse() {
    return !subscribed.isEmpty();
  }

  boolean hears(String prefix) {
    return subscribed.contains(prefix);
  }

  long trustedUntil() {
    return heardUpTo + NearTrust.BOUND.toNanos();
  }

  /** Says why it is of no more use, or null. */
  @Nullable String lossAt(long now) {
    return loss == null && isInUse() && now >= trustedUntil()
        ? "it answered no heartbeat within " + NearTrust.BOUND.toMillis() + " ms"
        : loss;
  }

  /** Whether the server said no, and so will say it again. */
  boolean wasRefused() {
    return wasRefused;
  }

  void close() {
    lose("it is no longer in use");
    link.close();
  }

  private void lose(String cause) {
    if (loss == null) {
      loss = cause;
      onChange.run();
    }
  }

  @Override
  public void greet(Greeting greeting, Lease lease) {
    // Announcements are for all databases.
    greeting.logIn(0);
    greeting.whenEnded(
        () -> {
          // Otherwise a subscription is about to fail, with a better reason.
          if (isInUse()) {
            lose("its connection ended");
          }
        });
  }

  @Override
  public boolean permits(Lease lease, long nowNanos) {
    return true;
  }

  @Override
  public boolean takesPush(Reply push) {
    if (push.elements() == 2 && push.respElement(0).toString().endsWith("\ninvalidate")) {
      invalidate(push.respElement(1));
    }
    return true;
  }

  private void invalidate(Reply keys) {
    if (keys.isNil()) {
      caches.dropAll();
      return;
    }
    RespReader reader = new RespReader(keys);
    for (int left = reader.array(); left > 0 && reader.nextBulk(); left--) {
      caches.changed(new String(keys.bytes(), reader.offset(), reader.length(), US_ASCII));
    }
  }

  /** Awaits the answer to a subscription or, without a prefix, to a heartbeat. */
  private final class Answer implements ReplyListener {
    private final long sent = NearTrust.now();
    private final @Nullable String prefix;

    Answer(@Nullable String prefix) {
      this.prefix = prefix;
    }

    @Override
    public void replied(Reply reply) {
      if (reply.isError()) {
        wasRefused = true;
        lose("it must allow CLIENT TRACKING and PING, and said: " + reply);
        return;
      }
      heardUpTo = sent;
      if (prefix != null) {
        subscribed.add(prefix);
        onChange.run();
      }
    }

    @Override
    public void failed(String reason) {
      lose(reason);
    }

    /** The client's timeout may be far below the bound, and a late answer is still true. */
    @Override
    public ReplyListener timedOut(String reason) {
      return this;
    }
  }
}
