package dev.ringway.messaging.rabbitmq;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What is said among the members of a source.
 *
 * @param partitions how many the member subscribes to
 * @param unacknowledged messages that it has, which the broker's own count leaves out
 * @param oldestMillis when the oldest of them was sent; {@link #NO_MESSAGE} without one
 */
record Notice(Kind kind, String member, int partitions, int unacknowledged, long oldestMillis) {
  enum Kind {
    HERE,
    GONE,
    /** Has every member say that it is here. */
    ROLL_CALL
  }

  static final long NO_MESSAGE = Long.MAX_VALUE;
  static final Notice ROLL_CALL = new Notice(Kind.ROLL_CALL, "-", 0, 0, NO_MESSAGE);

  private static final Pattern FORMAT =
      Pattern.compile("ringway1 (HERE|GONE|ROLL_CALL) (\\S+) (\\d{1,9}) (\\d{1,9}) (\\d{1,19})");

  static Optional<Notice> decode(byte[] bytes) {
    Matcher text = FORMAT.matcher(new String(bytes, US_ASCII));
    if (!text.matches() || Long.parseUnsignedLong(text.group(5)) < 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Notice(
            Kind.valueOf(text.group(1)),
            text.group(2),
            Integer.parseInt(text.group(3)),
            Integer.parseInt(text.group(4)),
            Long.parseLong(text.group(5))));
  }

  byte[] encode() {
    return String.join(
            " ",
            "ringway1",
            kind.name(),
            member,
            "" + partitions,
            "" + unacknowledged,
            "" + oldestMillis)
        .getBytes(US_ASCII);
  }
}
