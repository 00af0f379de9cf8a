package dev.ringway.handover;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureDetectorTest {
  private static final long SECOND = Duration.ofSeconds(1).toNanos();

  private final FailureDetector detector = new FailureDetector(Duration.ofSeconds(4));
  private long now;

  /** Checks once a second, and returns the last verdict. */
  private Set<String> watch(int checks, String... backends) {
    Set<String> failed = Set.of();
    for (int i = 0; i < checks; i++) {
      now += SECOND;
      failed = detector.check(List.of(backends), now);
    }
    return failed;
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -5_000_000_000L, Long.MAX_VALUE - 2_000_000_000L})
  void aBackendFailsAfterExactlyThePatienceWhereverTheClockStarts(long start) {
    now = start;
    watch(1, "a");

    assertThat(watch(3, "a")).isEmpty();
    assertThat(watch(1, "a")).containsExactly("a");
    assertThat(watch(1, "a")).containsExactly("a");
  }

  @Test
  void anAnswerClearsOnlyThatBackendAndGivesItAllItsTimeAgain() {
    assertThat(watch(5, "a", "b")).containsExactlyInAnyOrder("a", "b");

    detector.answered("a");

    assertThat(watch(3, "a", "b")).containsExactly("b");
    assertThat(watch(1, "a", "b")).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void aPauseOfTheObserverCountsAsAQuarterOfThePatience() {
    watch(1, "a");
    now += 3600 * SECOND;

    assertThat(watch(3, "a")).isEmpty();
    assertThat(watch(1, "a")).containsExactly("a");
  }

  @Test
  void checksThatTakeNoTimeFailNobody() {
    for (int i = 0; i < 100; i++) {
      assertThat(detector.check(List.of("a"), SECOND)).isEmpty();
    }
  }

  @Test
  void aBackendThatWasLeftOutStartsAfresh() {
    assertThat(watch(5, "a")).containsExactly("a");
    assertThat(watch(1, "b")).isEmpty();

    assertThat(watch(4, "a")).isEmpty();
    assertThat(watch(1, "a")).containsExactly("a");
  }
}
