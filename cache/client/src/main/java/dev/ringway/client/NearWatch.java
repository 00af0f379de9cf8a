package dev.ringway.client;

import dev.ringway.pool.Membership;
import dev.ringway.pool.Pool;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.View;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.Loop;
import java.util.function.Predicate;

/**
 * Decides, from the links, the ring and the lease, which keys a client's near caches may copy and
 * for how long they may serve them. It drops all copies when a change could have gone unheard.
 *
 * <p>It has a thread of its own, so that a burst of calls delays no invalidation, and the keys'
 * {@code hashCode} never runs on the I/O thread.
 */
final class NearWatch {
  private final EventLoops loops = EventLoops.startForClient("ringway-client-near");
  private final Loop loop = loops.loops().get(0);
  private final Membership membership;
  private final NearCaches caches;
  private final NearTrust trust;
  private final NearLinks links;
  private final boolean serversAnnounce;
  private final Runnable onRingChange = this::reviewSoon;
  private Lease lease;
  private boolean wasLeased;
  private boolean hasHearingChanged;
  private volatile boolean isClosed;

  private NearWatch(Pool pool, NearCaches caches, NearTrust trust) {
    this.caches = caches;
    this.trust = trust;
    membership = pool.membership();
    lease = membership.lease();
    links = new NearLinks(pool, loop, caches, this::hearingChanged);
    serversAnnounce = pool.settings().backend().speaks(Protocol.RESP);
  }

  static NearWatch start(Pool pool, NearCaches caches, NearTrust trust) {
    NearWatch watch = new NearWatch(pool, caches, trust);
    pool.membership().onChange(watch.onRingChange);
    watch.loop.execute(watch::beat);
    return watch;
  }

  /** Any thread may call it. */
  void cacheOpened() {
    loop.execute(this::hearingChanged);
  }

  private void hearingChanged() {
    if (!hasHearingChanged) {
      hasHearingChanged = true;
      reviewSoon();
    }
  }

  private void reviewSoon() {
    loop.execute(this::review);
  }

  private void beat() {
    if (!isClosed) {
      loop.after(NearTrust.HEARTBEAT, this::beat);
      review();
      links.sendHeartbeats();
    }
  }

  private void review() {
    if (isClosed) {
      return;
    }
    long now = NearTrust.now();
    Lease newest = membership.lease();
    long leasedUntil = NearTrust.timeOf(newest.endNanos());
    boolean isLeased = now < leasedUntil;
    boolean mustDrop =
        links.closeLost(newest.view(), now) || newest != lease || (wasLeased && !isLeased);
    if (mustDrop || hasHearingChanged || isLeased != wasLeased) {
      hasHearingChanged = false;
      for (String prefix : caches.prefixes()) {
        Predicate<byte[]> heard = isLeased ? heardIn(newest.view(), prefix) : NearCache.NO_KEY;
        caches.of(prefix).forEach(cache -> cache.hear(heard));
      }
    }
    if (mustDrop) {
      caches.dropAll();
    }
    lease = newest;
    wasLeased = isLeased;
    long horizon = now + NearTrust.LOOK_AHEAD.toNanos();
    caches.forEach(cache -> cache.wrapExpiring(horizon));
    trust.set(Math.min(leasedUntil, links.trustedUntil()), horizon);
    if (serversAnnounce) {
      links.subscribe(newest.view(), now);
    }
  }

  /** A key that is moving, or has no server, gets no copy. */
  private Predicate<byte[]> heardIn(View view, String prefix) {
    Predicate<String> isHeard = serversAnnounce ? links.hearing(prefix)::contains : any -> true;
    return serverKey -> {
      int route = view.routeOf(serverKey, 0, serverKey.length);
      return route >= 0 && isHeard.test(view.addressOf(route));
    };
  }

  /** Call it on another thread than its own. */
  void close() {
    isClosed = true;
    membership.removeListener(onRingChange);
    loops.close();
    trust.set(0, 0);
    caches.dropAll();
  }
}
