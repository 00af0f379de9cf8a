package dev.ringway.testkit.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.history.Violation.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Histories are written as in {@link CheckerTest}, and judged after each step has ended. */
class RollingCheckerTest {
  private static final long SECOND = Duration.ofSeconds(1).toNanos();

  @ParameterizedTest(name = "{0}: {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          at once      |               | 1-2 set a ok; 3-4 get absent; 5-6 add b ok
          at once      |               | 1-9 set a ok; 2-3 set b ok; 4-5 set c ok; 6-7 get a
          at once      |               | 1-2 set a ok; 3-20 get a; 4-5 set b ok; 6-7 set c ok
          at once      |               | 1-2 set a failed; 3-4 set b ok; 5-6 set c ok; 99-100 get a
          at once      | OLD_VALUE     | 1-2 set a failed; 900-901 set b ok; 902-903 get b; 904-905 get a
          at once      | OLD_VALUE     | 1-2 set a ok; 3-4 set b ok; 5-6 set c ok; 7-8 get a; 9-10 get c
          at once      | OLD_VALUE     | 1-2 set a ok; 3-4 delete ok; 900-901 get absent; 902-903 get a
          at once      | OLD_VALUE     | 1-2 set a ok; 3-9 set b ok; 4-5 get b; 6-7 get a
          at once      | FOREIGN_VALUE | 1-2 set a ok; 3-4 get unfitting; 5-6 get a
          at once      | WRONG_CAS     | 1-2 set a ok; 3-4 set b ok; 5-6 cas a c ok
          within 5 s   |               | 1-2 set a ok; 3-4 set b ok; 5-6 get b; 8-9 get a
          within 5 s   | OLD_VALUE     | 1-2 set a ok; 3-4 set b ok; 10-11 get a
          acknowledged |               | 1-2 set a ok; 3-9 set b ok; 4-5 get b; 6-7 get a
          acknowledged |               | 1-2 set a ok; 3-4 set b failed; 5-6 get b; 7-8 get a
          acknowledged | OLD_VALUE     | 1-2 set a ok; 3-4 set b ok; 5-6 get a
          """)
  void findsEachViolationOnce(String promise, Kind expected, String history) {
    RollingChecker checker =
        new RollingChecker(
            switch (promise) {
              case "at once" -> Freshness.AT_ONCE;
              case "acknowledged" -> Freshness.ONCE_ACKNOWLEDGED;
              default -> Freshness.within(Duration.ofSeconds(5));
            });
    List<Operation> unrecorded = new ArrayList<>(steps(history));
    unrecorded.sort(Comparator.comparingLong(Operation::end));
    List<Offence> found = new ArrayList<>();
    while (!unrecorded.isEmpty()) {
      Operation ended = unrecorded.remove(0);
      checker.record(ended);
      long now = ended.end() + 1;
      found.addAll(
          checker.judge(unrecorded.stream().mapToLong(Operation::start).reduce(now, Math::min)));
    }

    assertThat(found.stream().map(each -> each.violation().kind()))
        .isEqualTo(expected == null ? List.of() : List.of(expected));
  }

  @Test
  void valueOfAnotherKeyIsACrossedReply() {
    RollingChecker checker = new RollingChecker(Freshness.AT_ONCE);
    checker.record(CheckerTest.step("k", "1-2 get other"));

    assertThat(checker.judge(3 * SECOND))
        .extracting(each -> each.violation().kind())
        .containsExactly(Kind.FOREIGN_VALUE);
  }

  @Test
  void memoryStaysBoundedAlthoughWritesFail() {
    RollingChecker checker = new RollingChecker(Freshness.AT_ONCE);
    for (int at = 0; at < 7200; at += 10) {
      steps(
              "%d-%1$d set a%1$d failed; %d-%2$d set b%1$d ok; %d-%3$d get b%1$d"
                  .formatted(at, at + 1, at + 2))
          .forEach(checker::record);

      assertThat(checker.judge((at + 3) * SECOND)).isEmpty();
    }

    assertThat(checker.remembered()).isLessThan(25);
  }

  /** Names each value after its key, as {@link Mix} does. */
  private static List<Operation> steps(String history) {
    return Arrays.stream(history.split("; "))
        .map(each -> CheckerTest.step("k", each.replaceAll("\\b([abc]\\d*)\\b", "k/$1")))
        .toList();
  }
}
