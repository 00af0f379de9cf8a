package dev.ringway.pool;

import dev.ringway.ring.Server;
import dev.ringway.ring.change.RingState;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Adds up the links of a pool's parties. No total falls when a link is closed or a server leaves.
 * Safe to share between threads.
 */
public final class PoolCounts {
  private final Membership membership;

  /** With the address that each leads to. */
  private final Map<LinkCounts, String> open = new HashMap<>();

  private final Map<String, LinkCounts> closedByAddress = new HashMap<>();
  private final LinkCounts allClosed = new LinkCounts();
  private final Map<String, Long> ejectedAtMicros = new HashMap<>();
  private RingState known;
  private long ejects;

  /**
   * The sums at one moment.
   *
   * @param ejects how often a server was fenced
   * @param timeouts of all links, as is the latency: also to the handover and to former servers
   * @param servers in the ring's order; of several that share an address, the first has the counts
   */
  public record Totals(long ejects, long timeouts, Latency latency, List<ServerFigures> servers) {}

  PoolCounts(Membership membership) {
    this.membership = membership;
    known = membership.state();
    membership.onChange(this::followRing);
  }

  /** Counts a link, and returns what to run when it is closed. */
  synchronized Runnable add(String address, LinkCounts link) {
    open.put(link, address);
    return () -> retire(link);
  }

  private synchronized void retire(LinkCounts link) {
    String address = open.remove(link);
    if (address != null) {
      allClosed.add(link);
      closedByAddress.computeIfAbsent(address, unused -> new LinkCounts()).add(link);
    }
  }

  private synchronized void followRing() {
    RingState state = membership.state();
    if (state.epoch() == known.epoch()) {
      return;
    }
    Set<String> listed = new HashSet<>();
    state.servers().forEach(server -> listed.add(server.address()));
    closedByAddress.keySet().retainAll(listed);
    ejectedAtMicros.keySet().retainAll(listed);
    Set<String> inUse = Set.copyOf(state.inUse());
    for (String address : known.inUse()) {
      if (listed.contains(address) && !inUse.contains(address)) {
        ejects++;
        ejectedAtMicros.put(address, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
      }
    }
    known = state;
  }

  public synchronized Totals totals() {
    LinkCounts all = new LinkCounts();
    all.add(allClosed);
    Map<String, LinkCounts> byAddress = new HashMap<>();
    closedByAddress.forEach((address, links) -> sumOf(address, byAddress).add(links));
    open.forEach(
        (link, address) -> {
          all.add(link);
          sumOf(address, byAddress).add(link);
        });
    Set<String> labels = new HashSet<>();
    List<ServerFigures> servers =
        membership.state().servers().stream()
            .filter(server -> labels.add(server.label()))
            .map(server -> takeFigures(server, byAddress))
            .toList();
    return new Totals(ejects, all.timeouts(), all.latency(), servers);
  }

  private ServerFigures takeFigures(Server server, Map<String, LinkCounts> byAddress) {
    LinkCounts sum = sumOf(server.address(), byAddress);
    byAddress.remove(server.address());
    return sum.figuresOf(server, ejectedAtMicros.getOrDefault(server.address(), 0L));
  }

  private static LinkCounts sumOf(String address, Map<String, LinkCounts> byAddress) {
    return byAddress.computeIfAbsent(address, unused -> new LinkCounts());
  }
}
