package dev.ringway.messaging.engine;

import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.spi.Destination;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * A dead letter as the broker stores it.
 *
 * @param serial tells apart the letters of messages that have the same id
 * @param message untouched, so that a replay loses nothing that this version cannot read
 */
@SuppressWarnings("ArrayRecordComponent")
record StoredLetter(
    long serial, long failedAt, int attempts, String cause, String stackTrace, byte[] message) {

  static Destination storeOf(Destination source) {
    return Destination.store("dead." + source.toString().replace('/', '.'));
  }

  byte[] encode() {
    return Frame.DEAD_LETTER.write(
        new long[] {serial, failedAt, attempts}, List.of(cause, stackTrace), message);
  }

  static StoredLetter decode(byte[] bytes) {
    try {
      return Frame.DEAD_LETTER.read(
          bytes,
          in ->
              new StoredLetter(
                  in.getLong(),
                  in.getLong(),
                  (int) in.getLong(),
                  Frame.text(in),
                  Frame.text(in),
                  Frame.rest(in)));
    } catch (IllegalArgumentException unreadable) {
      String cause = "cannot read this dead letter: " + unreadable.getMessage();
      return new StoredLetter(
          UUID.nameUUIDFromBytes(bytes).getMostSignificantBits(), 0, 0, cause, "", bytes);
    }
  }

  DeadLetter shown() {
    Envelope envelope = envelope();
    return new DeadLetter(
        envelope.id(),
        envelope.key(),
        Instant.ofEpochMilli(failedAt),
        attempts,
        cause,
        stackTrace,
        envelope.body());
  }

  private Envelope envelope() {
    try {
      return Envelope.decode(message);
    } catch (IllegalArgumentException unreadable) {
      return Envelope.around(message);
    }
  }
}
