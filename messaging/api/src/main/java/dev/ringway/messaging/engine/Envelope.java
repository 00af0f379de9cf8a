package dev.ringway.messaging.engine;

import dev.ringway.messaging.spi.Destination;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A message as the broker stores it.
 *
 * @param sentAt milliseconds since 1970
 */
@SuppressWarnings("ArrayRecordComponent") // Codecs take arrays.
record Envelope(
    String id, @Nullable String key, long sentAt, @Nullable ResultAddress resultTo, byte[] body) {
  static final int MAX_ID = 200;
  static final int MAX_KEY = 1024;

  /** Where a result goes, and the key that it gets there. */
  record ResultAddress(Destination destination, String key) {}

  byte[] encode() {
    String resultPlace = resultTo == null ? "" : resultTo.destination().qualifiedName();
    String resultKey = resultTo == null ? "" : resultTo.key();
    return Frame.MESSAGE.write(
        new long[] {sentAt}, List.of(id, key == null ? "" : key, resultPlace, resultKey), body);
  }

  static Envelope decode(byte[] bytes) {
    return Frame.MESSAGE.read(
        bytes,
        in -> {
          long sentAt = in.getLong();
          String id = Frame.text(in);
          String key = Frame.text(in);
          ResultAddress resultTo = resultAddress(Frame.text(in), Frame.text(in));
          return new Envelope(id, key.isEmpty() ? null : key, sentAt, resultTo, Frame.rest(in));
        });
  }

  /** Stands in for bytes that are no envelope, under an id that depends on them alone. */
  static Envelope around(byte[] bytes) {
    String id = UUID.nameUUIDFromBytes(bytes).toString();
    return new Envelope(id, null, System.currentTimeMillis(), null, bytes);
  }

  private static @Nullable ResultAddress resultAddress(String place, String key) {
    if (place.isEmpty()) {
      return null;
    }
    return Destination.ofQualifiedName(place)
        .filter(to -> to.subscription().isEmpty() && to.kind() != Destination.Kind.STORE)
        .filter(to -> Checks.isName(to.name()))
        .map(to -> new ResultAddress(to, key))
        .orElseThrow(() -> new IllegalArgumentException("the address for its result is damaged"));
  }
}
