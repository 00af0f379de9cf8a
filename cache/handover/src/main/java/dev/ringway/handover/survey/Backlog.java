package dev.ringway.handover.survey;

import java.time.Duration;
import java.util.Set;

/**
 * The requests that a memcached has yet to run, as after a pause. It cannot end a connection, and
 * {@code stats conns} shows one with unread input as idle. So the backlog counts as served once,
 * for a few looks in a row, no other connection is within a request and the server has read no
 * bytes but these looks. Other clients may never let that happen, so the looks are limited.
 */
final class Backlog {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);
  private static final int QUIET_LOOKS = 3;
  private static final int MOST_LOOKS = 40;
  private static final Set<String> IDLE =
      Set.of("conn_listening", "conn_new_cmd", "conn_waiting", "conn_read", "conn_watch");

  private Backlog() {}

  /** Returns whether the server was seen to fall quiet. */
  static boolean awaitServed(TextLink link) {
    long before = bytesOfOthers(link);
    int quiet = 0;
    for (int look = 0; look < MOST_LOOKS && quiet < QUIET_LOOKS; look++) {
      Waits.pause(BETWEEN_LOOKS);
      // The connection that asks is within a request itself.
      boolean othersAreIdle = withinARequest(link) <= 1;
      long now = bytesOfOthers(link);
      quiet = othersAreIdle && now == before ? quiet + 1 : 0;
      before = now;
    }
    return quiet == QUIET_LOOKS;
  }

  /** Waits until the server's clock, which counts whole seconds, has moved on. */
  static void awaitNextSecond(TextLink link) {
    long second = link.stats("stats").number("time");
    for (int look = 0; look < MOST_LOOKS && link.stats("stats").number("time") == second; look++) {
      Waits.pause(BETWEEN_LOOKS);
    }
  }

  private static long bytesOfOthers(TextLink link) {
    return link.stats("stats").number("bytes_read") - link.bytesSent();
  }

  private static long withinARequest(TextLink link) {
    return link.stats("stats conns").all().entrySet().stream()
        .filter(figure -> figure.getKey().endsWith(":state") && !IDLE.contains(figure.getValue()))
        .count();
  }
}
