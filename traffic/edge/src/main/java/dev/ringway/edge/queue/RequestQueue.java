package dev.ringway.edge.queue;

import java.util.Map;
import java.util.concurrent.CompletionStage;

/** Where a route's requests and their results are kept. It is called on loops, and never blocks. */
public interface RequestQueue {
  /**
   * Yields the request's ticket once a broker holds the request durably, and otherwise fails within
   * a limited time. A ticket cannot be guessed, and has up to 64 letters, digits, '-' and '_'.
   */
  CompletionStage<String> submit(Posted request);

  /** Yields what any edge has learned of the request, or fails if that cannot be told now. */
  CompletionStage<Progress> progressOf(String ticket);

  /** Opens the queues of an edge's routes, at its start and at each reload. */
  @FunctionalInterface
  interface Opener {
    Opener NONE =
        settings -> {
          throw new IllegalArgumentException(
              "a reload cannot add the first queue route; undo that, or restart");
        };

    /**
     * Does not wait for the broker.
     *
     * @throws IllegalArgumentException with the cause and the fix
     */
    RequestQueue open(QueueSettings settings);
  }

  /**
   * A whole request.
   *
   * @param target path and query, as they were sent
   * @param client the address behind all trusted proxies
   * @param headers those that the route passes on, by their names in lower case
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Posted(
      String authority, String target, String client, Map<String, String> headers, byte[] body) {}

  /** How far a request has come. */
  sealed interface Progress {}

  /** The ticket was never given out, or has expired. */
  record Unknown() implements Progress {}

  record Waiting() implements Progress {}

  /** The consumer's answer. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Answered(int status, String contentType, byte[] body) implements Progress {}
}
