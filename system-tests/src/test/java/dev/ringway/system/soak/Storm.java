package dev.ringway.system.soak;

import dev.ringway.system.soak.Event.Kind;
import dev.ringway.testkit.Daemons;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Carries events out, each on a thread of its own, so that they overlap. */
final class Storm {
  private static final Executor THREADS = work -> Daemons.named("storm").newThread(work).start();

  private final Site site;
  private final Operator operator;
  private final Journal journal;
  private final Map<Kind, Integer> counts = new ConcurrentSkipListMap<>();

  Storm(Site site, Operator operator, Journal journal) {
    this.site = site;
    this.operator = operator;
    this.journal = journal;
  }

  /** Returns a future that ends when the last fault has been undone. */
  CompletableFuture<Void> begin(List<Event> events) {
    return CompletableFuture.allOf(
        events.stream()
            .map(event -> CompletableFuture.runAsync(() -> carryOut(event), after(event.at())))
            .toArray(CompletableFuture<?>[]::new));
  }

  /** Returns how many faults of each kind have struck, and how many orders were accepted. */
  Map<Kind, Integer> counts() {
    return counts;
  }

  private void carryOut(Event event) {
    List<Member> targets =
        event.targets().stream()
            .map(name -> site.member(name.equals(Event.LEADER) ? operator.leader() : name))
            .toList();
    Runnable wait =
        () -> {
          counts.merge(event.kind(), 1, Integer::sum);
          CompletableFuture.runAsync(() -> {}, after(event.lasting())).join();
        };
    if (!targets.isEmpty()) {
      journal.note(event + (event.targets().contains(Event.LEADER) ? " " + targets : ""));
    }
    switch (event.kind()) {
      case KILL -> end(targets, wait, member -> member.killedDuring(wait));
      case RESTART -> end(targets, wait, member -> member.stoppedDuring(wait));
      case PAUSE -> together(targets, member -> member.pausedDuring(wait));
      case PARTITION, DEAFEN, MUTE -> cut(event, targets.get(0), wait);
      case FILL_DISK -> together(targets, member -> onFullDisk(member, wait));
      case RESTART_ON_FULL_DISK ->
          together(targets, member -> onFullDisk(member, () -> member.stoppedDuring(wait)));
      case ADD, REMOVE, REWEIGHT, ABORT -> {
        if (operator.order(event.kind(), event.lasting())) {
          counts.merge(event.kind(), 1, Integer::sum);
        }
      }
    }
  }

  /** A long-lived leader is paused instead, which costs it the lead all the same. */
  private static void end(List<Member> targets, Runnable wait, Consumer<Member> ending) {
    together(
        targets,
        member -> {
          if (Site.LONG_LIVED.contains(member.place().name())) {
            member.pausedDuring(wait);
          } else {
            ending.accept(member);
          }
        });
  }

  private void cut(Event event, Member target, Runnable wait) {
    List<Member> peers =
        event.peers().stream().map(site::member).filter(peer -> peer != target).toList();
    List<String> peerIps = peers.stream().map(peer -> peer.place().ip()).toList();
    Runnable mend =
        target
            .place()
            .host()
            .drop(
                event.kind() == Kind.MUTE ? List.of() : peerIps,
                event.kind() == Kind.DEAFEN ? List.of() : peerIps);
    wait.run();
    mend.run();
  }

  private static void onFullDisk(Member member, Runnable meanwhile) {
    Runnable free = member.place().disk().fill();
    meanwhile.run();
    free.run();
  }

  private static void together(List<Member> members, Consumer<Member> fault) {
    List<CompletableFuture<Void>> all = new ArrayList<>();
    members.forEach(each -> all.add(CompletableFuture.runAsync(() -> fault.accept(each), THREADS)));
    all.forEach(CompletableFuture::join);
  }

  private static Executor after(Duration delay) {
    return CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, THREADS);
  }
}
