package dev.ringway.pool;

import dev.ringway.protocol.Request;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.Step;
import dev.ringway.ring.change.View;
import dev.ringway.transport.Loop;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One thread's links to the servers of a pool, in one mode. The requests for a key reach it in the
 * order in which they were sent: they take one link, and when the ring gives the key another, they
 * wait until the first has answered.
 *
 * <p>Call {@link #refresh} before each batch of requests, and {@link #admits} before each one.
 */
public final class Lane {
  private final Pool pool;
  private final Membership membership;
  private final Loop loop;
  private final LinkMode mode;
  private final Conduct conduct;
  private final boolean isParty;
  private final boolean preconnects;
  private final Chore review = new Chore(this::review);
  private final Chore endOfPatience = new Chore(this::review);
  private final Backlog backlog;
  private final Runnable listener;

  private final Set<Runnable> waiters = new LinkedHashSet<>();
  private Routes routes;
  private View view;
  private Destination[] slots;
  private Standing standing = Standing.LEASED;

  private long lapsedNanos;
  private boolean isCache;
  private boolean isPlain;
  private boolean closed;
  private volatile long acknowledged;

  private enum Standing {
    LEASED,
    /** The lease has just run out, and requests wait for its renewal. */
    RENEWING,
    LAPSED
  }

  Lane(Pool pool, Loop loop, LinkMode mode, Conduct conduct, boolean preconnects) {
    this.pool = pool;
    membership = pool.membership();
    this.loop = loop;
    this.mode = mode;
    this.preconnects = preconnects;
    this.conduct = conduct;
    isParty = conduct instanceof PartyConduct;
    backlog = new Backlog(() -> review.afterReads(loop));
    listener = () -> loop.execute(this::review);
    routes = new Routes(membership.lease(), Map.of(), this::openLink);
    view = routes.lease().view();
    slots = routes.slots();
    isCache = pool.settings().isCacheIn(view.state());
    acknowledged = view.state().epoch();
  }

  Lane open() {
    membership.onChange(listener);
    if (isParty) {
      membership.lanes().add(this);
    }
    listener.run();
    return this;
  }

  private ServerLink openLink(Server server, boolean isHandover, Lease lease) {
    ServerLink link = newLink(server, isHandover, lease);
    if (isParty) {
      link.countIn(pool.counts());
    }
    return link;
  }

  private ServerLink newLink(Server server, boolean isHandover, Lease lease) {
    PoolSettings settings = pool.settings();
    if (isHandover) {
      Endpoint handover =
          Endpoint.ofHandover(
              settings, mode, new ServerHealth(settings, server, membership::state));
      return new ServerLink(loop, handover, PartyConduct.TO_HANDOVER, lease);
    }
    ServerLink link = pool.openLink(loop, server, mode, conduct, lease);
    if (preconnects) {
      loop.execute(link::connect);
    }
    return link;
  }

  /** Catches up with the ring and the lease. */
  public void refresh() {
    Lease newest = membership.lease();
    if (newest != routes.lease() && !closed) {
      enter(newest);
    }
    long now = System.nanoTime();
    if (!isParty || routes.lease().holdsAt(now)) {

      standing = Standing.LEASED;
    } else {
      lapse(now);
    }
    isPlain = isParty && standing == Standing.LEASED && backlog.isEmpty();
  }

  private void enter(Lease next) {
    Routes left = routes;
    // The links of a fixed list were made without the checks that a stored ring needs.
    routes = new Routes(next, view.state().isStored() ? left.links() : Map.of(), this::openLink);
    view = next.view();
    slots = routes.slots();
    isCache = pool.settings().isCacheIn(view.state());
    backlog.leave(left, routes);
    review.afterReads(loop);
  }

  private void lapse(long now) {
    if (standing == Standing.LEASED) {
      lapsedNanos = now;
    }
    String outage = membership.outage();
    boolean isStored = view.state().isStored();
    long left = pool.boundedTimeout().toNanos() - (now - lapsedNanos);
    if (outage == null && left > 0) {
      standing = Standing.RENEWING;
      endOfPatience.after(loop, left);
    } else if (outage == null && !isStored && pool.settings().timeout().isZero()) {
      standing = Standing.RENEWING;
    } else {
      standing = Standing.LAPSED;
      slots[Routes.NO_LEASE] =
          new Unleased(
              outage != null
                  ? new DeadEnd(outage)
                  : isStored ? DeadEnd.NO_LEASE : DeadEnd.NO_ANSWER,
              routes);
    }
  }

  private void review() {
    refresh();
    long drainedUpTo = backlog.oldestEpoch(view.state().epoch());
    if (drainedUpTo != acknowledged) {
      acknowledged = drainedUpTo;
      membership.changed();
    }
    List<Runnable> due = List.copyOf(waiters);
    waiters.clear();
    due.forEach(Runnable::run);
  }

  /** Whether the request can be routed now. If not, try again from {@link #whenChanged}. */
  public boolean admits(Request request) {
    if (isPlain || !isParty) {
      return true;
    }
    if (standing != Standing.LEASED) {
      return standing == Standing.LAPSED;
    }
    if (request.keys() == 0) {
      return backlog.isEmpty() || backlog.waitsForSilentServer();
    }
    for (int key = 0; key < request.keys(); key++) {
      if (mustWait(request, request.keyArgument(key))) {
        return false;
      }
    }
    return request.destination() == 0 || !mustWait(request, request.destination());
  }

  /** As {@link #admits(Request)}, for a request on one key. */
  public boolean admits(byte[] key, int offset, int length) {
    return isPlain
        || !isParty
        || standing == Standing.LAPSED
        || (standing == Standing.LEASED && !mustWait(key, offset, length));
  }

  private boolean mustWait(Request request, int argument) {
    return mustWait(request.bytes(), request.offset(argument), request.length(argument));
  }

  private boolean mustWait(byte[] key, int offset, int length) {
    Destination blocker = backlog.blockerOf(view, key, offset, length);
    return blocker != null && !blocker.isSilent();
  }

  /** Runs the task once, when the lease or the backlog may have changed. */
  public void whenChanged(Runnable task) {
    waiters.add(task);
  }

  /** Returns the slot of the key in this argument. */
  public int slotOf(Request request, int argument) {
    return slotOf(request.bytes(), request.offset(argument), request.length(argument));
  }

  public int slotOf(byte[] bytes, int offset, int length) {
    if (Marker.isKey(bytes, offset, length)) {
      return Routes.RESERVED;
    }
    return isPlain
        ? Routes.FIRST_SERVER + view.routeOf(bytes, offset, length)
        : slotWithCare(bytes, offset, length);
  }

  /** Returns what tells the key in this argument from others, in this epoch also its route. */
  public long fingerprintOf(Request request, int argument) {
    return view.fingerprintOf(request.bytes(), request.offset(argument), request.length(argument));
  }

  /** For a key whose {@link #fingerprintOf fingerprint} was taken since the last refresh. */
  public int slotOf(Request request, int argument, long fingerprint) {
    byte[] bytes = request.bytes();
    int offset = request.offset(argument);
    int length = request.length(argument);
    return isPlain && !Marker.isKey(bytes, offset, length)
        ? Routes.FIRST_SERVER + view.routeOf(bytes, offset, length, fingerprint)
        : slotOf(bytes, offset, length);
  }

  private int slotWithCare(byte[] key, int offset, int length) {
    if (!isParty) {
      return Routes.FIRST_SERVER + view.ownerOf(key, offset, length);
    }
    if (standing != Standing.LEASED) {
      return Routes.NO_LEASE;
    }
    return backlog.blockerOf(view, key, offset, length) != null
        ? Routes.NO_OWNER
        : Routes.FIRST_SERVER + view.routeOf(key, offset, length);
  }

  /** Returns the slots that a command on all keys must reach: a dead end, if any cannot be. */
  public int[] slotsOfAll() {
    if (standing != Standing.LEASED) {
      return new int[] {Routes.NO_LEASE};
    }
    boolean isWhole = view.state().fenced().isEmpty() && (!isParty || backlog.isEmpty());
    return isWhole ? routes.servers() : new int[] {Routes.NO_OWNER};
  }

  /**
   * Whether some keys go to the {@link #handover}. A flush must too, lest a move bring one back.
   */
  public boolean usesHandover() {
    Step step = view.state().step();
    return isParty && (step == Step.GATHER || step == Step.MOVE);
  }

  public Destination handover() {
    return slots[standing == Standing.LEASED ? Routes.HANDOVER : Routes.NO_LEASE];
  }

  /** Every slot is below this. */
  public int slots() {
    return slots.length;
  }

  public Destination at(int slot) {
    return slots[slot];
  }

  /** Returns the address of the server in one of the {@link #slotsOfAll} that is no dead end. */
  public String addressAt(int slot) {
    return view.addressOf(slot - Routes.FIRST_SERVER);
  }

  /** Whether every request in this slot fails. */
  public boolean isDeadEnd(int slot) {
    return !(slots[slot] instanceof ServerLink);
  }

  /** Takes the key of a set or delete that was failed at a dead end without being sent there. */
  public void noteFailedWrite(int slot, byte[] key) {
    if (slots[slot] instanceof Unleased unleased) {
      unleased.regret(key);
    }
  }

  public LinkMode mode() {
    return mode;
  }

  public View view() {
    return view;
  }

  /** Whether the server in this slot holds the key for clients, or does until the key moves. */
  public static boolean serves(View view, int slot, byte[] key, int offset, int length) {
    return !Marker.isKey(key, offset, length)
        && (isIn(view, slot, view.ownerOf(key, offset, length))
            || isIn(view, slot, view.sourceOf(key, offset, length)));
  }

  private static boolean isIn(View view, int slot, int route) {
    return route >= 0 && view.addressOf(route).equals(view.addressOf(slot - Routes.FIRST_SERVER));
  }

  /** Whether a read may miss where it cannot be answered. */
  public boolean isCache() {
    return isCache;
  }

  long acknowledged() {
    return acknowledged;
  }

  /** Whether no request of an earlier epoch is unanswered. */
  public boolean isDrained() {
    return backlog.isEmpty();
  }

  /** Whether no request at all is unanswered. */
  public boolean isIdle() {
    return isDrained() && routes.links().values().stream().allMatch(ServerLink::isIdle);
  }

  /** Whether no server that answers has a request left, and no restarting node is owed deletes. */
  public boolean isSettled() {
    return routes.links().values().stream().allMatch(link -> link.isIdle() || link.isSilent())
        && owedNodes().isEmpty();
  }

  /** Returns the addresses of the nodes that may return with keys that this lane is to delete. */
  public List<String> owedNodes() {
    return routes.links().entrySet().stream()
        .filter(each -> each.getValue().owesDeletes())
        .filter(
            each ->
                each.getValue().savesSnapshots() || view.state().runs().containsKey(each.getKey()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Call it on the lane's loop. */
  public void close() {
    closed = true;
    membership.removeListener(listener);
    membership.lanes().remove(this);
    backlog.close();
    routes.links().values().forEach(ServerLink::close);
  }
}
