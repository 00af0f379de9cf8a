package dev.ringway.balance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BackendGroupTest {
  @Test
  void turnsAreSpreadEvenly() {
    assertThat(String.join("", new Bench(Strategy.ROUND_ROBIN, "c:1", "a:5", "b:1").choices(6)))
        .isEqualTo("abcabc");
    assertThat(String.join("", new Bench(Strategy.WEIGHTED, "c:1", "a:5", "b:1").choices(14)))
        .isEqualTo("aabacaa".repeat(2));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ROUND_ROBIN")
  void sharesFollowTheWeights(Strategy strategy) {
    Bench bench = new Bench(strategy, "a:1", "b:3", "c:6");

    assertThat(bench.shareOf("a")).isCloseTo(0.1, within(0.015));
    assertThat(bench.shareOf("c")).isCloseTo(0.6, within(0.015));
  }

  @ParameterizedTest
  @EnumSource
  void onlyBackendsThatAreUpAndUntriedAreChosen(Strategy strategy) {
    Bench bench = new Bench(strategy, "a:1", "b:1", "c:1", "d:1");
    bench.failChecks("a");
    bench.backend("b").setDraining(true);

    assertThat(bench.choices(200)).containsOnly("c", "d");
    assertThat(bench.group.choose(null, List.of(bench.backend("c"))).target()).isEqualTo("d");
    assertThat(bench.group.choose(null, List.of(bench.backend("c"), bench.backend("d"))).target())
        .isEqualTo("a");
    assertThat(
            bench.group.choose(
                null, List.of(bench.backend("a"), bench.backend("c"), bench.backend("d"))))
        .isNull();
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HASH")
  void newBackendStartsSlowly(Strategy strategy) {
    Bench bench = new Bench(strategy, "a:1", "b:1");
    bench.changeTo("a:1", "b:1", "c:1");

    assertThat(bench.shareOf("c")).isLessThan(0.08);
    bench.pass(10_000);
    assertThat(bench.shareOf("c")).isCloseTo(1 / 3.0, within(0.015));
  }

  @ParameterizedTest
  @EnumSource(names = {"HASH", "BOUNDED_HASH"})
  void keysOfOtherBackendsStayAndEveryBalancerAgrees(Strategy strategy) {
    Bench bench = new Bench(strategy, "a:1", "b:2", "c:1", "d:1");
    Bench other = new Bench(strategy, "d:1", "c:1", "b:2", "a:1");
    List<String> before = bench.choices(2000);

    bench.failChecks("d");
    other.failChecks("d");

    List<String> after = bench.choices(2000);
    assertThat(other.choices(2000)).isEqualTo(after);
    assertThat(
            IntStream.range(0, 2000)
                .filter(key -> !before.get(key).equals(after.get(key)))
                .mapToObj(before::get))
        .containsOnly("d");
    assertThat(bench.shareOf("b")).isCloseTo(0.5, within(0.015));
    assertThat(other.backend("a").id()).isEqualTo(bench.backend("a").id());
  }

  @Test
  void hotKeySpillsOverAtTheBound() {
    Bench bench = new Bench(Strategy.BOUNDED_HASH, "a:1", "b:1", "c:1", "d:1");

    IntStream.range(0, 400).forEach(request -> bench.choose(7).began());

    assertThat(bench.group.backends().stream().mapToInt(Backend::inFlight).max()).hasValue(125);
  }

  @Test
  void leastConnectionsKeepsRequestsInFlightInProportion() {
    Bench bench = new Bench(Strategy.LEAST_CONNECTIONS, "a:1", "b:3");
    IntStream.range(0, 10).forEach(request -> bench.backend("a").began());

    IntStream.range(0, 70).forEach(request -> bench.choose(request).began());

    assertThat(bench.group.backends()).extracting(Backend::inFlight).containsExactly(20, 60);
  }

  @Test
  void slowBackendIsAvoidedAndLaterTriedAgain() {
    Bench bench = new Bench(Strategy.LATENCY, "a:1", "b:1", "c:1");
    bench.backend("a").answered(500_000_000);
    assertThat(bench.choices(200)).containsOnly("b", "c");

    bench.pass(40_000);
    bench.backend("b").answered(1_000_000);
    bench.backend("c").answered(1_000_000);
    assertThat(bench.shareOf("a")).isGreaterThan(0.5);
  }

  @Test
  void stickyIdOutlastsDrainingAndReloadsButNotAFailure() {
    Bench bench = new Bench(Strategy.WEIGHTED, "a:1", "b:1");
    Backend<String> a = bench.backend("a");
    a.setDraining(true);
    bench.changeTo("c:1", "a:2");
    assertThat(bench.group.stuckTo(a.id())).isSameAs(a);

    bench.failChecks("a");
    assertThat(bench.group.stuckTo(a.id())).isNull();
    assertThat(bench.group.stuckTo("nonsense")).isNull();
  }

  @Test
  void wrongListChangesNothing() {
    Bench bench = new Bench(Strategy.WEIGHTED, "a:1");

    assertThatThrownBy(() -> bench.changeTo("a:5", "a:2")).hasMessageContaining("listed twice");
    assertThatThrownBy(bench::changeTo).hasMessageContaining("list 1 to");
    assertThat(bench.backend("a").member().weight()).isOne();
  }
}
