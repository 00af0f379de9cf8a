package dev.ringway.system.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.history.Load;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** A cache's server fails and comes back under load, with the default lease and timeout. */
abstract class FailoverScenarios extends Lane {
  private static final Duration PROMISED = Duration.ofSeconds(10);

  FailoverScenarios(ServerKind kind) {
    super(kind, List.of(), List.of());
  }

  @Test
  @Scenario
  void killedServerIsTakenOutAndRejoins() {
    failAndRecover(cluster().members().get(1), RealServer::kill, RealServer::restart);
  }

  @Test
  @Scenario
  void pausedServerIsTakenOutAndRejoinsEmptied() {
    failAndRecover(cluster().members().get(2), RealServer::pause, RealServer::resume);
  }

  private void failAndRecover(
      String victim, Consumer<RealServer> failure, Consumer<RealServer> recovery) {
    RealServer server = cluster().servers().get(victim);
    Trial trial = startClients();
    Load load = trial.load();
    Predicate<String> wasOnVictim = key -> victim.equals(trial.firstOwnerOf(key));

    long failed = load.now();
    failure.accept(server);
    for (Router router : cluster().routers()) {
      router.await(victim + " out", status -> "out".equals(status.roles().get(victim)));
    }
    long out = load.now();
    List<String> lost = load.keys().untouched().stream().filter(wasOnVictim).toList();
    List<String> refilled = lost.subList(0, lost.size() / 2);
    load.refill(refilled);
    load.awaitAnswers(1000);
    recovery.accept(server);

    trial.excuseOutage(
        each -> each.end() >= failed && each.start() <= out && wasOnVictim.test(each.key()));
    trial.excuseLossOf(wasOnVictim.and(key -> !refilled.contains(key)));
    Moves moves = trial.judge();
    assertThat(Duration.ofNanos(out - failed)).isLessThan(PROMISED);
    // What the heirs were given is back on the server, and nothing that it held before.
    moves.assertMany();
    assertThat(moves.all())
        .hasSize(lost.size() - refilled.size())
        .containsOnly(new Moves.Move(victim, null));
  }
}
