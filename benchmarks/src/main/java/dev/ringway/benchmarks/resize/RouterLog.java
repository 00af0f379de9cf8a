package dev.ringway.benchmarks.resize;

import dev.ringway.benchmarks.resize.Move.Period;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a router printed during a change. Polling its admin API instead would be less exact, and
 * would add to the latency and the CPU time that are being measured.
 */
record RouterLog(String text) {
  /** Makes the JVM print a line for each collection. */
  static final String JVM_FLAG = "-Xlog:gc";

  private static final Pattern COLLECTION = Pattern.compile("(\\d+)M->\\d+M\\(");

  Period moveStep() {
    return new Period(startOf("move"), startOf("release"));
  }

  /** The heap is at its fullest when a collection begins. Returns 0 if there was none. */
  int peakHeapMib() {
    return COLLECTION
        .matcher(text)
        .results()
        .mapToInt(collection -> Integer.parseInt(collection.group(1)))
        .max()
        .orElse(0);
  }

  private Instant startOf(String step) {
    Matcher line = Pattern.compile("(?m)^(\\d\\S+) .*: step " + step + " ").matcher(text);
    if (!line.find()) {
      throw new IllegalStateException("the router did not log the step " + step + ":\n" + text);
    }
    return OffsetDateTime.parse(line.group(1)).toInstant();
  }
}
