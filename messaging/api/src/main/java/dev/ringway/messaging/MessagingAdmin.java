package dev.ringway.messaging;

import java.util.List;
import java.util.function.Predicate;

/**
 * Shows and repairs queues and subscriptions, from any process and without their types. A {@code
 * source} is a queue's name or {@code TOPIC/SUBSCRIPTION}. Each call waits for the broker, and
 * throws a {@link MessagingException} if it does not answer in time.
 */
public interface MessagingAdmin {
  /** Returns once the broker has answered. */
  void ping();

  /** Returns every queue and subscription, sorted by name. */
  List<QueueStatus> status();

  /** Returns one of them, with zeros if it does not exist. */
  QueueStatus status(String source);

  /** Returns the oldest dead letters, and leaves them where they are. */
  List<DeadLetter> deadLetters(String source, int limit);

  /** Shows the dead letters one at a time, oldest first, until the visitor returns false. */
  void browseDeadLetters(String source, Predicate<DeadLetter> visitor);

  /**
   * Sends the dead letters to the end of their source again, and returns how many. They keep their
   * ids. A crash meanwhile loses none, and may leave some in both places.
   */
  default long replay(String source) {
    return replay(source, letter -> true);
  }

  long replay(String source, Predicate<DeadLetter> which);

  /** Deletes dead letters for good, and returns how many. */
  long discard(String source, Predicate<DeadLetter> which);
}
