package dev.ringway.balance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.balance.Backend.State;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HealthTest {
  private final Bench bench = new Bench(Strategy.WEIGHTED, "a:1", "b:1");
  private final Backend<String> backend = bench.backend("a");

  @Test
  void checksMustAgreeInARow() {
    List<State> states =
        Stream.of(false, true, false, false, true, false, true, true)
            .map(
                passed -> {
                  backend.checked(passed);
                  return backend.state();
                })
            .toList();

    assertThat(states)
        .containsExactly(
            State.UP, State.UP, State.UP, State.DOWN, State.DOWN, State.DOWN, State.DOWN, State.UP);
    assertThat(bench.shareOf("a")).isLessThan(0.1);
  }

  @Test
  void backendThatGoesOnFailingIsKeptOutLongerDespiteItsChecks() {
    IntStream.range(0, 50).forEach(request -> backend.failed());
    for (long millis : List.of(1000, 2000, 4000, 8000, 16_000, 32_000, 32_000)) {
      bench.pass(millis - 1);
      backend.checked(true);
      backend.checked(true);
      assertThat(backend.state()).isEqualTo(State.DOWN);
      bench.pass(1);
      assertThat(backend.state()).isEqualTo(State.UP);
      backend.failed();
    }
  }

  @Test
  void successBetweenFailuresKeepsItIn() {
    for (int round = 0; round < 5; round++) {
      backend.failed();
      backend.failed();
      backend.answered(1);
    }

    assertThat(backend.state()).isEqualTo(State.UP);
  }

  @Test
  void retriesAreAFifthOfRequestsOnceTheSavingsAreSpent() {
    AtomicLong nanos = new AtomicLong();
    RetryBudget budget = new RetryBudget(nanos::get);
    assertThat(IntStream.range(0, 5000).filter(retry -> budget.allowsRetry())).hasSize(1001);

    IntStream.range(0, 500).forEach(request -> budget.requested());
    nanos.set(100_000_000);

    assertThat(IntStream.range(0, 5000).filter(retry -> budget.allowsRetry())).hasSize(101);
  }
}
