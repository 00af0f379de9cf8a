package dev.ringway.system.soak;

import dev.ringway.system.change.Patience;
import dev.ringway.system.change.RingStatus;
import dev.ringway.system.soak.Traffic.Probe;
import dev.ringway.testkit.Launcher;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.awaitility.core.ConditionTimeoutException;

/** One run: rounds of faults, each followed by a recovery, and then the verdict. One thread. */
final class Soak implements AutoCloseable {
  private static final Duration TICK = Duration.ofSeconds(1);
  private static final int TICKS_BETWEEN_JUDGEMENTS = 10;

  /** Outlasts the longest probation of a server that has failed often, at the default lease. */
  private static final Duration PATIENCE = Duration.ofMinutes(8);

  private static final Duration STORM_FOR_A_CHANGE = Duration.ofMinutes(2);
  private static final Duration STORM_FOR_A_FAILOVER = Duration.ofMinutes(10);

  private final Backend backend;
  private final Journal journal;
  private final Site site;
  private final Chronicle chronicle;
  private final Operator operator;
  private final Storm storm;
  private final Traffic traffic;
  private final Map<Member, Growth> growths = new LinkedHashMap<>();
  private Duration stormy = Duration.ZERO;
  private Duration slowestRecovery = Duration.ZERO;
  private int rounds;
  private int ticks;

  Soak(Backend backend, Duration lease, long seed, Journal journal) {
    this.backend = backend;
    this.journal = journal;
    site = new Site(backend, lease, journal);
    chronicle = new Chronicle(journal);
    operator = new Operator(site, backend, chronicle, journal, seed);
    storm = new Storm(site, operator, journal);
    traffic = new Traffic(site, journal, seed);
  }

  void start() {
    // Builds it if need be, which it could not do from inside the network.
    Launcher.run("--version");
    site.start();
    for (String name : Site.LONG_LIVED) {
      if (site.member(name).isRingway()) {
        growths.put(site.member(name), new Growth(name));
      }
    }
    traffic.start();
    awaitRecovery();
    measure();
  }

  /** Carries the events out, and waits until the ring has recovered from them. */
  void round(List<Event> events) {
    journal.note("round " + ++rounds);
    for (Event event : events) {
      double at = event.at().toMillis() / 1e3;
      journal.append(
          "schedule.txt",
          List.of(String.format(Locale.ROOT, "round %d, %4.1f s: %s", rounds, at, event)));
    }
    long began = journal.now();
    CompletableFuture<Void> faults = storm.begin(events);
    await("the faults end", () -> faults.isDone() ? "" : "one cannot be undone");
    faults.getNow(null);
    long ended = journal.now();
    stormy = stormy.plusNanos(ended - began);
    awaitRecovery();
    Duration recovery = Duration.ofNanos(journal.now() - ended);
    slowestRecovery = recovery.compareTo(slowestRecovery) > 0 ? recovery : slowestRecovery;
    journal.note("recovered in " + recovery.toSeconds() + " s; " + chronicle);
    measure();
  }

  /** Ends the load and the processes, and prints the summary. The journal has the findings. */
  void finish() {
    if (journal.findings().isEmpty()) {
      await("a change completes", this::orderUnlessChanged);
      await(
          "every server is back in",
          () -> chronicle.latest().isCalm() ? "" : "" + chronicle.latest());
      await("the near cache is used", () -> traffic.nearHits() > 0 ? "" : "it has no hit");
    }
    traffic.finish(stormy);
    if (chronicle.changes() < stormy.dividedBy(STORM_FOR_A_CHANGE)
        || (backend.kind.isCache()
            && chronicle.failovers() < stormy.dividedBy(STORM_FOR_A_FAILOVER))) {
      journal.fail("the ring went through too little: " + chronicle);
    }
    growths.values().forEach(growth -> growth.findings().forEach(journal::fail));
    growths.keySet().forEach(Member::stop);
    site.members().forEach(Member::checkLog);
    journal.say("");
    journal.say(
        "%d rounds with %d s of faults: %s".formatted(rounds, stormy.toSeconds(), storm.counts()));
    journal.say(
        "%s; the slowest recovery took %d s".formatted(chronicle, slowestRecovery.toSeconds()));
    traffic.summary().forEach(journal::say);
    growths.values().forEach(growth -> journal.say(growth.toString()));
  }

  @Override
  public void close() {
    traffic.close();
    site.close();
  }

  /** In a short run, faults may have defeated every order. */
  private String orderUnlessChanged() {
    if (chronicle.changes() > 0) {
      return "";
    }
    operator.order(Event.Kind.ADD, Duration.ZERO);
    return "the ring is " + chronicle.latest();
  }

  private void awaitRecovery() {
    await("the ring is calm", this::obstacle);
    Set<Probe> left = traffic.probes();
    if (journal.findings().isEmpty()) {
      await(
          "every party serves",
          () -> {
            left.removeIf(Probe::passes);
            return left.isEmpty() ? "" : "requests fail or miss in " + left;
          });
    }
  }

  /** Returns why the ring is not calm, or nothing. A server may still be on probation. */
  private String obstacle() {
    List<Member> starting = site.members().stream().filter(each -> !each.isReady()).toList();
    if (!starting.isEmpty()) {
      return starting + " did not start";
    }
    List<RingStatus> all = operator.statuses();
    if (all.size() < Site.ROUTERS.size()
        || !RingStatus.agree(all)
        || all.get(0).step() != null
        || all.get(0).roles().containsValue("fenced")) {
      return "the routers report " + all;
    }
    return "";
  }

  private void await(String goal, Supplier<String> obstacle) {
    try {
      Patience.await(goal)
          .pollInterval(TICK)
          .atMost(PATIENCE)
          .until(
              () -> {
                tick();
                return obstacle.get().isEmpty();
              });
    } catch (ConditionTimeoutException late) {
      journal.fail(
          "waited %d minutes until %s, but %s"
              .formatted(PATIENCE.toMinutes(), goal, obstacle.get()));
    }
  }

  private void tick() {
    site.members().forEach(Member::supervise);
    operator.look();
    if (++ticks % TICKS_BETWEEN_JUDGEMENTS == 0) {
      traffic.judge();
    }
  }

  private void measure() {
    growths.forEach(
        (member, growth) -> {
          Footprint footprint = Footprint.of(member.pid());
          growth.add(footprint.amounts());
          journal.append(
              "footprints.txt",
              List.of("round %d %s %s".formatted(rounds, member, footprint.amounts())));
          journal
              .folder()
              .write("%s.memory-%d.txt".formatted(member, rounds), List.of(footprint.report()));
        });
  }
}
