package dev.ringway.edge.queue;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The settings of a route that queues its requests.
 *
 * @param resultLife how long a result URL works, from the request and again from its answer
 * @param headers those that a consumer is given, beside the ones that describe the body
 */
public record QueueSettings(
    String queue, int maxBodyBytes, Duration resultLife, List<String> headers) {
  public static final int DEFAULT_MAX_BODY_BYTES = 256 << 10;
  public static final Duration DEFAULT_RESULT_LIFE = Duration.ofHours(1);

  /** With the largest head, this fits a message that every broker takes. */
  private static final int LARGEST_BODY_BYTES = 768 << 10;

  private static final Duration LONGEST_RESULT_LIFE = Duration.ofDays(7);
  private static final List<String> ALWAYS_PASSED =
      List.of("content-type", "content-encoding", "idempotency-key");

  public QueueSettings {
    if (maxBodyBytes < 1 || maxBodyBytes > LARGEST_BODY_BYTES) {
      throw new IllegalArgumentException(
          "the largest body is %d bytes; use 1 to 768k, and upload more to an object store"
              .formatted(maxBodyBytes));
    }
    if (resultLife.toSeconds() < 1 || resultLife.compareTo(LONGEST_RESULT_LIFE) > 0) {
      throw new IllegalArgumentException("the life of a result is out of range; use 1s to 168h");
    }
    for (String name : headers) {
      if (!name.matches("[\\w-]+")) {
        throw new IllegalArgumentException(
            "'%s' is not a header's name; write it like Authorization".formatted(name));
      }
    }
    headers =
        Stream.concat(ALWAYS_PASSED.stream(), headers.stream())
            .map(name -> name.toLowerCase(Locale.ROOT))
            .distinct()
            .toList();
  }

  public static QueueSettings of(String queue) {
    return new QueueSettings(queue, DEFAULT_MAX_BODY_BYTES, DEFAULT_RESULT_LIFE, List.of());
  }
}
