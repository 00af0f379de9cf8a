package dev.ringway.balance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A group with a clock and a chance of its own. Members are written as {@code name:weight}. */
final class Bench {
  final BackendGroup<String> group;
  private final Strategy strategy;
  private final Random random = new Random(1);
  private long nanos = Long.MAX_VALUE - 1_000_000;

  Bench(Strategy strategy, String... members) {
    this.strategy = strategy;
    group =
        new BackendGroup<>(
            strategy, HealthRules.DEFAULT, parse(members), () -> nanos, () -> random);
  }

  private static List<Member<String>> parse(String... members) {
    return Stream.of(members)
        .map(member -> member.split(":", -1))
        .map(parts -> new Member<>(parts[0], Integer.parseInt(parts[1]), parts[0]))
        .toList();
  }

  void changeTo(String... members) {
    group.reconfigure(strategy, HealthRules.DEFAULT, parse(members));
  }

  void pass(long millis) {
    nanos += millis * 1_000_000;
  }

  Backend<String> backend(String name) {
    return group.backends().stream()
        .filter(backend -> backend.target().equals(name))
        .findAny()
        .orElseThrow();
  }

  void failChecks(String name) {
    backend(name).checked(false);
    backend(name).checked(false);
  }

  Backend<String> choose(int key) {
    return group.choose(("key" + key).getBytes(UTF_8), List.of());
  }

  List<String> choices(int count) {
    return IntStream.range(0, count).mapToObj(key -> choose(key).target()).toList();
  }

  double shareOf(String name) {
    return Collections.frequency(choices(20_000), name) / 20_000.0;
  }
}
