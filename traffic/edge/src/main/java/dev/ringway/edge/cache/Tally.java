package dev.ringway.edge.cache;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Counts how requests were answered and how fetches ended. */
final class Tally {
  /** Each request counts under one of these. */
  enum Answer {
    HITS,
    STALE_HITS,
    COLLAPSED,
    MISSES,
    BYPASSES,
    REFUSALS
  }

  private final Map<Answer, LongAdder> answers = new EnumMap<>(Answer.class);
  private final Map<Outcome, LongAdder> outcomes = new EnumMap<>(Outcome.class);

  Tally() {
    Stream.of(Answer.values()).forEach(answer -> answers.put(answer, new LongAdder()));
    Stream.of(Outcome.values()).forEach(outcome -> outcomes.put(outcome, new LongAdder()));
  }

  void count(Answer answer) {
    requireNonNull(answers.get(answer)).increment();
  }

  void count(Outcome outcome) {
    requireNonNull(outcomes.get(outcome)).increment();
  }

  void addTo(Map<String, Long> figures) {
    answers.forEach(
        (answer, count) -> figures.put(answer.name().toLowerCase(Locale.ROOT), count.sum()));
    outcomes.forEach(
        (outcome, count) ->
            figures.put("fetches_" + outcome.name().toLowerCase(Locale.ROOT), count.sum()));
  }
}
