package dev.ringway.handover.move;

import dev.ringway.pool.Lane;
import dev.ringway.pool.LinkMode;
import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolSettings;
import dev.ringway.pool.ServerLink;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Lease;
import dev.ringway.ring.change.View;
import dev.ringway.router.Relay;
import dev.ringway.transport.Connection;
import dev.ringway.transport.FirstByteSession;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The endpoint that parties treat like any server. It passes each command to its key's owner, after
 * moving the key there if the ring is in {@link Step#MOVE}.
 *
 * <p>One process touches a key while it moves, so order needs no more than the queues in {@link
 * PartyLine} and {@link Jobs}, and traffic never stops for a slow party.
 */
public final class Handover {
  private final Pool pool;
  private final Loop loop;
  private final Authority authority;

  private final Map<Protocol, Relay<?>> relays = new EnumMap<>(Protocol.class);
  private final List<Jobs> retired = new ArrayList<>();
  private final Set<Key> quarantined = new HashSet<>();
  private final long patienceNanos;

  private Jobs jobs;
  private long keysMoved;

  public Handover(Pool pool, Loop loop, Authority authority) {
    this.pool = pool;
    this.loop = loop;
    this.authority = authority;
    PoolSettings settings = pool.settings();
    // A little over the links' timeout, whose message says more.
    patienceNanos = pool.boundedTimeout().toNanos() * 5 / 4;
    jobs = newestJobs();
    for (Protocol protocol : Protocol.values()) {
      relays.put(
          protocol,
          Relay.of(
              protocol,
              settings,
              loop,
              mode -> pool.openHandoverLane(loop, mode, authority.conduct())));
    }
  }

  public Session accept(Connection party) {
    return new FirstByteSession(party, first -> accept(party, Protocol.beginningWith(first)));
  }

  private Session accept(Connection party, Protocol protocol) {
    PartyLine line = new PartyLine(this, pool.settings().database());
    return Objects.requireNonNull(relays.get(protocol))
        .accept(
            party,
            held -> {
              if (!pool.settings().backend().speaks(protocol)) {
                held.fail("the pool's servers do not speak this protocol");
              } else if (!held.isAboutAllKeys()) {
                line.add(held);
              } else {
                AllKeysCommand command = new AllKeysCommand(this, held);
                command.submit();
                afterPatience(System.nanoTime(), command::expire);
              }
            });
  }

  /** Returns the jobs of the newest epoch, in which the lanes then are too. */
  public Jobs jobs() {
    while (jobs.lease() != pool.membership().lease()) {
      Jobs left = jobs;
      jobs = newestJobs();
      lanes().forEach(Lane::refresh);
      retired.add(left);
      left.retire();
      reviewSoon();
    }
    return jobs;
  }

  private Stream<Lane> lanes() {
    return relays.values().stream().flatMap(relay -> relay.lanes().stream());
  }

  private Jobs newestJobs() {
    return new Jobs(this, pool.membership().lease(), pool.settings().backend().ownProtocol());
  }

  void reviewSoon() {
    loop.execute(this::review);
  }

  /** Lets the newest epoch's jobs start if nothing of an earlier one is unanswered. */
  public void review() {
    Jobs newest = jobs();
    View view = newest.view();
    boolean leads = authority.isNamedIn(view.state());
    for (Jobs old : List.copyOf(retired)) {
      old.closeLinks(address -> !leads || !view.uses(address));
      if (old.isIdle()) {
        old.closeLinks(address -> true);
        retired.remove(old);
      }
    }
    if (newest == jobs && retired.isEmpty() && lanes().allMatch(Lane::isDrained)) {
      newest.open();
    }
  }

  ServerLink openLink(Server server, int database, Lease under) {
    return pool.openLink(
        loop,
        server,
        LinkMode.of(pool.settings().backend().ownProtocol()).inDatabase(database),
        authority.conduct(),
        under);
  }

  boolean isOutOfPatience(long sinceNanos) {
    return System.nanoTime() - sinceNanos >= patienceNanos;
  }

  void afterPatience(long sinceNanos, Runnable task) {
    loop.after(Duration.ofNanos(sinceNanos + patienceNanos - System.nanoTime()), task);
  }

  /** Keeps a key from moving until a copy of it, which may still be on its way, has expired. */
  void quarantine(Key key, long untilNanos) {
    if (quarantined.add(key)) {
      loop.after(Duration.ofNanos(untilNanos - System.nanoTime()), () -> quarantined.remove(key));
    }
  }

  boolean isQuarantined(Key key) {
    return quarantined.contains(key);
  }

  void countMove() {
    keysMoved++;
  }

  /** Returns how many keys this process has ever moved. */
  public long keysMoved() {
    return keysMoved;
  }

  public void close() {
    lanes().forEach(Lane::close);
  }
}
