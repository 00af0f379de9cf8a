package dev.ringway.session;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets a message through every ten seconds at most, so that an outage does not flood the log. */
final class RareLog {
  private static final Logger LOG = LoggerFactory.getLogger(SessionFilter.class);
  private static final long PAUSE_NANOS = Duration.ofSeconds(10).toNanos();
  private static final int MAX_SUBJECTS = 100;

  private final Map<String, Long> lastLogged = new ConcurrentHashMap<>();

  /** Messages that differ only in their numbers count as the same. */
  void warn(String message) {
    long now = System.nanoTime();
    lastLogged.values().removeIf(then -> now - then > PAUSE_NANOS);
    if (lastLogged.size() < MAX_SUBJECTS
        && lastLogged.putIfAbsent(message.replaceAll("[0-9]+", ""), now) == null) {
      LOG.warn("{}", message.replaceAll("\\p{Cntrl}", "?"));
    }
  }
}
