package dev.ringway.replicated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.replicated.Simulation.Member;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The protocol under views that change at any moment, also in the middle of a sync. */
class SimulationTest {
  private static final int SEEDS = Boolean.getBoolean("ringway.fullMatrix") ? 10_000 : 30;
  private static final long FOR_EVER = 1L << 50;
  private static final byte[] VALUE = {};

  private static List<Member> start(Simulation simulation, int size) {
    List<Member> members =
        new ArrayList<>(Stream.generate(simulation::newMember).limit(size).toList());
    simulation.group(members);
    simulation.settle();
    return members;
  }

  private static void assertEqualTables(List<Member> members, int seed) {
    List<Long> first = members.get(0).table.fingerprints();
    assertThat(members)
        .as("equal tables with seed %d", seed)
        .allMatch(member -> member.table.fingerprints().equals(first));
  }

  /** An add that is applied twice reports a conflict with itself. */
  @Test
  void throughCrashesAndJoinsEachWriteIsAnsweredRightlyAndKept() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Simulation simulation = new Simulation(seed);
      List<Member> members = start(simulation, 3);
      Map<String, Member> origins = new HashMap<>();
      Set<String> answered = new HashSet<>();
      Set<String> wronglyAnswered = new HashSet<>();
      for (int step = 0; step < 60; step++) {
        String key = "key" + step;
        Member origin = simulation.pick(members);
        origins.put(key, origin);
        CompletableFuture<?> unused =
            origin
                .write(Change.add(key, VALUE, FOR_EVER))
                .thenAccept(
                    outcome -> {
                      boolean isEverywhere =
                          members.stream()
                              .filter(member -> !member.replica.members().isEmpty())
                              .allMatch(member -> member.table.get(key) != null);
                      (outcome == Outcome.APPLIED && isEverywhere ? answered : wronglyAnswered)
                          .add(key);
                    });
        simulation.run(simulation.random.nextInt(16));
        if (simulation.random.nextInt(8) == 0) {
          crashOrJoin(simulation, members);
        }
      }
      simulation.settle();

      origins.values().retainAll(members);
      assertThat(wronglyAnswered).as("seed %d", seed).isEmpty();
      assertThat(answered)
          .as("seed %d", seed)
          .containsAll(origins.keySet())
          .allMatch(key -> members.get(0).table.get(key) != null);
      assertEqualTables(members, seed);
    }
  }

  /** Leaves a member that has joined, without which the entries would be gone. */
  private static void crashOrJoin(Simulation simulation, List<Member> members) {
    if (members.stream().filter(member -> !member.replica.members().isEmpty()).count() > 2) {
      Member victim = simulation.random.nextBoolean() ? members.get(0) : simulation.pick(members);
      members.remove(victim);
      simulation.crash(victim);
    } else {
      members.add(simulation.newMember());
    }
    simulation.group(members);
  }

  @Test
  void throughPartitionsALogoutIsFinalAndNoOtherSessionIsLost() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Simulation simulation = new Simulation(seed);
      List<Member> members = start(simulation, 4);
      List<String> sessions = new ArrayList<>();
      Set<String> loggedOut = new HashSet<>();
      List<CompletableFuture<Outcome>> writes = new ArrayList<>();
      for (int step = 0; step < 80; step++) {
        Member member = simulation.pick(members);
        Entry seen = sessions.isEmpty() ? null : member.table.get(simulation.pick(sessions));
        if (seen == null) {
          sessions.add("session" + step);
          writes.add(member.write(Change.add("session" + step, VALUE, FOR_EVER)));
        } else if (simulation.random.nextInt(3) == 0) {
          loggedOut.add(seen.key());
          writes.add(member.write(Change.remove(seen.key())));
        } else {
          writes.add(
              member.write(
                  step % 2 == 0
                      ? Change.replace(seen, VALUE, FOR_EVER)
                      : Change.touch(seen.key())));
        }
        simulation.run(simulation.random.nextInt(24));
        if (simulation.random.nextInt(8) == 0) {
          regroup(simulation, members);
        }
      }
      simulation.group(members);
      simulation.settle();

      assertThat(writes).as("seed %d", seed).allMatch(CompletableFuture::isDone);
      assertThat(sessions)
          .as("seed %d", seed)
          .allMatch(key -> loggedOut.contains(key) == (members.get(0).table.get(key) == null));
      assertEqualTables(members, seed);
    }
  }

  private static void regroup(Simulation simulation, List<Member> members) {
    Collections.shuffle(members, simulation.random);
    for (int from = 0, to; from < members.size(); from = to) {
      to = simulation.random.nextInt(from, members.size()) + 1;
      simulation.group(members.subList(from, to));
    }
  }

  @Test
  void expiredEntriesGiveTheirMemoryBackOnEveryMember() {
    Simulation simulation = new Simulation(1);
    List<Member> members = start(simulation, 2);
    var unused = members.get(1).write(Change.put("key", VALUE, 1000));
    simulation.settle();
    assertThat(members).allMatch(member -> member.table.bytes() > 0);

    simulation.skip(1000);
    tickPastTheDelay(members.get(0));
    simulation.settle();

    assertThat(members).allMatch(member -> member.table.bytes() == 0);
  }

  @Test
  void anEntryThatOneSideKeepsAliveSurvivesItsExpiryOnTheOther() {
    Simulation simulation = new Simulation(1);
    List<Member> members = start(simulation, 2);
    Member idle = members.get(0);
    var unused = idle.write(Change.put("key", VALUE, 1000));
    simulation.settle();
    members.forEach(member -> simulation.group(List.of(member)));
    simulation.settle();

    unused = members.get(1).write(Change.put("key", VALUE, FOR_EVER));
    simulation.skip(Duration.ofHours(23).toMillis());
    tickPastTheDelay(idle);
    simulation.group(members);
    simulation.settle();

    assertThat(idle.table.get("key").expiresAt()).isGreaterThan(FOR_EVER);
  }

  private static void tickPastTheDelay(Member member) {
    for (int tick = 0; tick <= SweepPolicy.DELAY_TICKS; tick++) {
      member.replica.tick();
    }
  }
}
