package dev.ringway.testkit.history;

import java.util.Locale;

/**
 * One request for one key, and its end. A read of several keys is one operation for each.
 *
 * @param start nanoseconds on a clock that all clients share, taken before the request was sent
 * @param end taken after the reply was read, or the client gave up
 */
public record Operation(
    Door door, String key, Request request, Outcome outcome, long start, long end) {

  boolean isUnknown() {
    return outcome instanceof Outcome.Failed || outcome instanceof Outcome.Unfitting;
  }

  boolean isDone() {
    return outcome instanceof Outcome.Done;
  }

  /** Returns the time by which it had taken effect, if it ever does. */
  long deadline() {
    return isUnknown() ? Long.MAX_VALUE : end;
  }

  /** Whether it had certainly taken effect before the other began. */
  boolean precedes(Operation other) {
    return deadline() < other.start;
  }

  /** Returns this operation of unknown outcome, once it is known to have taken effect by then. */
  Operation doneBy(long time) {
    return new Operation(door, key, request, new Outcome.Done(), start, time);
  }

  Operation between(long otherStart, long otherEnd) {
    return new Operation(door, key, request, outcome, otherStart, otherEnd);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.4f-%.4f s, %s: %s %s -> %s",
        start / 1e9,
        end / 1e9,
        door,
        key,
        request,
        outcome);
  }
}
