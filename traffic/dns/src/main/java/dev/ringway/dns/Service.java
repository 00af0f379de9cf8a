package dev.ringway.dns;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** What the threads of one server share. A reload replaces the catalog and the limiter. */
final class Service {
  volatile Catalog catalog = new Catalog(List.of(), Map.of());
  volatile RateLimiter limiter = new RateLimiter(RateLimit.DEFAULT);

  private final LongAdder[] counts =
      Stream.generate(LongAdder::new).limit(Outcome.values().length).toArray(LongAdder[]::new);

  @SuppressWarnings("EnumOrdinal") // the quickest map
  void count(Outcome outcome) {
    counts[outcome.ordinal()].increment();
  }

  Map<String, Long> figures() {
    Map<String, Long> figures = new LinkedHashMap<>();
    Outcome[] outcomes = Outcome.values();
    for (int i = 0; i < outcomes.length; i++) {
      figures.put(outcomes[i].name().toLowerCase(Locale.ROOT), counts[i].sum());
    }
    return figures;
  }
}
