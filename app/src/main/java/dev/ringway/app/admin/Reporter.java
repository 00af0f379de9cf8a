package dev.ringway.app.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.app.input.Spelling;
import dev.ringway.cluster.Progress;
import dev.ringway.handover.RingStatus;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.Change;
import dev.ringway.ring.change.Members;
import dev.ringway.ring.change.RingState;
import dev.ringway.ring.change.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;

/** Writes one pool's reports. Safe to share between threads. */
final class Reporter {
  /** Puts a share within about 0.3 points of the true one. */
  private static final int SAMPLE_KEYS = 100_000;

  private final String pool;
  private final RingControl control;

  /** Of the two sides of the latest state, since a progress bar asks several times a second. */
  private final Map<Members, Map<String, Double>> shares = new HashMap<>();

  Reporter(String pool, RingControl control) {
    this.pool = pool;
    this.control = control;
  }

  /** Leaves out which servers are out, since a failover may change that beside a change. */
  static String digest(Members members) {
    String text = members.placement() + " " + members.servers();
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }

  synchronized RingReport report() {
    RingStatus status = control.status();
    RingState state = status.state();
    Change change = state.change();
    Progress progress = status.progress();
    return new RingReport(
        pool,
        state.cluster().id(),
        state.cluster().isStore() ? "store" : "cache",
        state.epoch(),
        state.leader(),
        control.leadsHere(),
        control.steward().isPresent(),
        status.coordinatorAnswers(),
        status.parties(),
        digest(state.members()),
        digest(state.destination()),
        Order.Rule.of(state.members().placement()),
        change == null ? null : Spelling.normalize(change.step().name()),
        change != null && change.aborted(),
        progress.keysMoved(),
        progress.keysExpected(),
        progress.keysPerSecond(),
        status.rate(),
        progress.obstacle(),
        members(status.health(), state));
  }

  synchronized List<RingReport.Member> members(
      Map<String, RingStatus.Health> healths, RingState state) {
    shares.keySet().retainAll(List.of(state.source(), state.destination()));
    return state.servers().stream().map(server -> member(healths, state, server)).toList();
  }

  private RingReport.Member member(
      Map<String, RingStatus.Health> healths, RingState state, Server server) {
    RingStatus.Health health = healths.getOrDefault(server.address(), RingStatus.Health.SILENT);
    return new RingReport.Member(
        server.address(),
        server.name(),
        weight(state.source(), server),
        weight(state.destination(), server),
        share(state, state.source(), server),
        share(state, state.destination(), server),
        Spelling.normalize(health.name()),
        role(state, server.address()));
  }

  private static int weight(Members side, Server server) {
    return side.servers().stream()
        .filter(each -> each.label().equals(server.label()))
        .findAny()
        .or(
            () ->
                side.servers().stream()
                    .filter(each -> each.address().equals(server.address()))
                    .findAny())
        .orElse(server)
        .weight();
  }

  private static String role(RingState state, String address) {
    if (state.isRestarting(address)) {
      return "restarting";
    }
    if (state.fenced().contains(address)) {
      return "fenced";
    }
    if (!state.destination().addresses().contains(address)) {
      return "leaving";
    }
    boolean wasIn = state.source().addressesIn().contains(address);
    if (state.destination().out().contains(address)) {
      return wasIn ? "leaving" : "out";
    }
    return wasIn ? "in" : "joining";
  }

  /** Servers that have one address divide its share by their weights. */
  private double share(RingState state, Members side, Server server) {
    double ofAddress =
        shares
            .computeIfAbsent(side, members -> sample(state, members))
            .getOrDefault(server.address(), 0.0);
    double weights =
        state.servers().stream()
            .filter(each -> each.address().equals(server.address()))
            .mapToDouble(Server::weight)
            .sum();
    return ofAddress * server.weight() / weights;
  }

  private static Map<String, Double> sample(RingState state, Members members) {
    View view = Whereabouts.settled(state, members);
    SplittableRandom random = new SplittableRandom(0);
    int[] counts = new int[view.servers().size()];
    for (int i = 0; i < SAMPLE_KEYS; i++) {
      byte[] key = Long.toHexString(random.nextLong()).getBytes(UTF_8);
      counts[view.ownerOf(key, 0, key.length)]++;
    }
    Map<String, Double> byAddress = new HashMap<>();
    for (int i = 0; i < counts.length; i++) {
      byAddress.merge(view.addressOf(i), (double) counts[i] / SAMPLE_KEYS, Double::sum);
    }
    return byAddress;
  }
}
