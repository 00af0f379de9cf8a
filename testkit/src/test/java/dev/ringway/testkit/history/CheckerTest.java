package dev.ringway.testkit.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.history.Request.Item;
import dev.ringway.testkit.history.Violation.Kind;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A step of a history here is: start-end in seconds, the request's words, and the outcome. */
class CheckerTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a read during a write sees either | 0-1 set a ok; 2-7 set b ok; 3-4 get a; 5-6 get b
          overlapping writes end either way | 0-3 set a ok; 1-2 set b ok; 4-5 get a
          a failed write lands late         | 0-1 set a failed; 2-3 set b ok; 4-5 get b; 6-7 get a
          a failed write never lands        | 0-1 set a ok; 2-3 set b failed; 4-5 get a
          a failed delete lands late        | 0-1 delete failed; 2-3 set a ok; 4-5 get absent
          a miss before any write           | 0-3 set a ok; 1-2 get absent
          a miss during a delete            | 0-1 set a ok; 2-5 delete ok; 3-4 get absent
          an add after each delete          | 0-1 add a ok; 2-9 add b ok; 3-4 delete ok
          one of two adds wins              | 0-3 add a ok; 1-2 add b refused; 4-5 get a
          a cas during a write              | 0-1 set a ok; 2-5 set b ok; 3-4 cas a c ok
          a cas conflicts needlessly        | 0-1 set a ok; 2-3 cas a b refused; 4-5 get a
          increments overtake each other    | 0-1 set 0 ok; 2-5 incr #2; 3-4 incr #1; 6-7 get 2
          a failed increment lands late     | 0-1 set 0 ok; 2-3 incr failed; 4-5 get 0; 6-7 get 1
          expiry runs down                  | 0-1 set a 0 100 ok; 50-51 ttl #50
          flags are kept                    | 0-1 set a 7 0 ok; 2-3 get a/7; 4-5 ttl #0
          """)
  void acceptsWhatACorrectCacheMayDo(String name, String history) {
    assertThat(violationsBesideFailures(history)).isEmpty();
  }

  @ParameterizedTest(name = "{0} in {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          OLD_VALUE     | 0-1 set a ok; 2-3 set b ok; 4-5 get a; 6-7 get b
          OLD_VALUE     | 0-1 set a ok; 2-3 delete ok; 4-5 get a
          OLD_VALUE     | 0-1 set a ok; 2-9 set b ok; 3-4 get b; 5-6 get a
          OLD_VALUE     | 0-3 set a ok; 1-2 set b ok; 4-5 get a; 6-7 get b
          OLD_VALUE     | 0-1 set a failed; 2-3 get a; 4-5 set b ok; 6-7 get a
          OLD_VALUE     | 0-1 set a ok; 2-3 delete ok; 4-5 add b refused
          OLD_VALUE     | 0-1 set a ok; 2-3 delete ok; 4-5 delete ok
          FOREIGN_VALUE | 0-1 set a ok; 2-3 get z
          FOREIGN_VALUE | 0-1 get a; 2-3 set a ok
          FOREIGN_VALUE | 0-1 set a ok; 2-3 add b refused; 4-5 get b
          FOREIGN_VALUE | 0-1 get unfitting
          FOREIGN_VALUE | 0-1 set 0 ok; 2-3 incr #1; 4-5 get a
          LOST_KEY      | 0-1 set a ok; 2-3 get absent
          LOST_KEY      | 0-1 set a ok; 2-3 delete absent
          LOST_KEY      | 0-1 set a ok; 2-3 delete ok; 4-5 set b ok; 6-7 get absent
          LOST_KEY      | 0-1 set a failed; 2-3 get a; 4-5 get absent
          LOST_KEY      | 0-1 set a ok; 2-3 delete failed; 4-5 get absent; 6-7 set b ok; 8-9 get absent
          LOST_KEY      | 0-1 set 0 ok; 2-3 incr absent
          WRONG_FLAGS   | 0-1 set a 7 0 ok; 2-3 get a/0
          WRONG_EXPIRY  | 0-1 set a 0 100 ok; 50-51 ttl #100
          WRONG_EXPIRY  | 0-1 set a 0 100 ok; 50-51 ttl #40
          WRONG_EXPIRY  | 0-1 set a 0 100 ok; 2-3 ttl #0
          WRONG_EXPIRY  | 0-1 set a 0 100 ok; 2-3 set b ok; 4-5 ttl #96
          WRONG_ADD     | 0-3 add a ok; 1-2 add b ok
          WRONG_ADD     | 0-1 set a ok; 2-3 add b ok
          WRONG_ADD     | 0-1 set a ok; 2-3 delete ok; 4-7 add b ok; 5-6 add c ok
          WRONG_ADD     | 0-1 set a ok; 2-3 add b failed; 4-5 get b
          WRONG_CAS     | 0-1 set a ok; 2-3 set b ok; 4-5 cas a c ok
          WRONG_CAS     | 0-1 set a ok; 2-5 cas a b ok; 3-4 cas a c ok
          WRONG_COUNT   | 0-1 set 0 ok; 2-5 incr #1; 3-4 incr #1
          WRONG_COUNT   | 0-1 set 0 ok; 2-3 incr #1; 4-5 get 0
          WRONG_COUNT   | 0-1 set 0 ok; 2-3 incr failed; 4-5 incr #3
          """)
  void findsOneViolation(Kind kind, String history) {
    assertThat(violationsBesideFailures(history)).extracting(Violation::kind).containsExactly(kind);
  }

  @Test
  void valueOfAnotherKeyIsForeign() {
    List<Operation> crossed =
        List.of(step("k1", "0-1 set a ok"), step("k2", "0-1 set b ok"), step("k1", "2-3 get b"));

    assertThat(Checker.check(crossed).count(Kind.FOREIGN_VALUE)).isOne();
  }

  @Test
  void reportCountsEachKindAndShowsTheEvidence() {
    assertThat(check("0-1 set a ok; 2-3 delete ok; 4-5 get a; 6-7 get failed").toString())
        .contains("4 operations, 2 violations", "OLD_VALUE: 1", "FAILED_REQUEST: 1")
        .contains("replaced by 2.0000-3.0000 s, RESP port 1: k Delete");
  }

  private static List<Violation> violationsBesideFailures(String history) {
    return check(history).excusing(EnumSet.of(Kind.FAILED_REQUEST), any -> true).violations();
  }

  private static Verdict check(String history) {
    return Checker.check(Arrays.stream(history.split("; ")).map(each -> step("k", each)).toList());
  }

  static Operation step(String key, String text) {
    String[] words = text.split("[- ]", -1);
    Request request =
        switch (words[2]) {
          case "set" ->
              new Request.Set(
                  words.length > 5
                      ? new Item(words[3], Long.parseLong(words[4]), Long.parseLong(words[5]))
                      : new Item(words[3], 0, 0));
          case "add" -> new Request.Add(new Item(words[3], 0, 0));
          case "cas" -> new Request.Cas(new Item(words[4], 0, 0), words[3]);
          case "delete" -> new Request.Delete();
          case "incr" -> new Request.Increment();
          case "ttl" -> new Request.Expiry();
          default -> new Request.Get();
        };
    Outcome outcome = outcome(words[words.length - 1]);
    return new Operation(Door.resp(1), key, request, outcome, nanos(words[0]), nanos(words[1]));
  }

  private static Outcome outcome(String word) {
    String[] hit = word.split("/(?=\\d)", -1);
    return switch (word) {
      case "ok" -> new Outcome.Done();
      case "absent" -> new Outcome.Absent();
      case "refused" -> new Outcome.Refused();
      case "failed" -> new Outcome.Failed("timeout");
      case "unfitting" -> new Outcome.Unfitting("STORED");
      default ->
          word.startsWith("#")
              ? new Outcome.Counted(Long.parseLong(word.substring(1)))
              : new Outcome.Found(hit[0], hit.length > 1 ? Long.valueOf(hit[1]) : null);
    };
  }

  private static long nanos(String seconds) {
    return Duration.ofSeconds(Long.parseLong(seconds)).toNanos();
  }
}
