package dev.ringway.system.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.history.Load;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A cache's server fails and comes back under load, with the default lease and timeout. */
abstract class FailoverScenarios extends Lane {
  private static final Duration PROMISED = Duration.ofSeconds(10);

  enum Fault {
    PAUSE,
    KILL
  }

  private final Fault usualFault;

  FailoverScenarios(ServerKind kind, Fault usualFault) {
    super(kind, List.of(), List.of());
    this.usualFault = usualFault;
  }

  List<Fault> faults() {
    return Matrix.choose(Fault.values(), List.of(usualFault));
  }

  @Scenario
  @ParameterizedTest
  @MethodSource("faults")
  void serverIsTakenOutAndRejoinsEmptiedAfterA(Fault fault) {
    // A server's second probation would be twice as long.
    String victim = cluster().members().get(fault == Fault.PAUSE ? 1 : 2);
    RealServer server = cluster().servers().get(victim);
    Trial trial = startClients();
    Load load = trial.load();
    Predicate<String> wasOnVictim = key -> victim.equals(trial.firstOwnerOf(key));

    long failed = load.now();
    if (fault == Fault.PAUSE) {
      server.pause();
    } else {
      server.kill();
    }
    for (Router router : cluster().routers()) {
      router.await(victim + " out", status -> "out".equals(status.roles().get(victim)));
    }
    long out = load.now();
    List<String> lost = load.keys().untouched().stream().filter(wasOnVictim).toList();
    List<String> refilled = lost.subList(0, lost.size() / 2);
    load.refill(refilled);
    load.awaitAnswers(1000);
    if (fault == Fault.PAUSE) {
      server.resume();
    } else {
      server.restart();
    }

    trial.excuseOutage(
        each -> each.end() >= failed && each.start() <= out && wasOnVictim.test(each.key()));
    trial.excuseLossOf(wasOnVictim.and(key -> !refilled.contains(key)));
    Moves moves = trial.judge();
    cluster()
        .folder()
        .write("time-until-out-" + fault, List.of("" + Duration.ofNanos(out - failed)));
    assertThat(Duration.ofNanos(out - failed)).isLessThan(PROMISED);
    // What the heirs were given is back on the server, and nothing that it held before.
    moves.assertMany();
    assertThat(moves.all())
        .hasSize(lost.size() - refilled.size())
        .containsOnly(new Moves.Move(victim, null));
  }
}
