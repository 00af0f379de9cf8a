package dev.ringway.messaging.jdbc;

import dev.ringway.messaging.MessageTarget;
import dev.ringway.messaging.OutgoingMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message in the outbox. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Event(Destination destination, @Nullable String key, String id, byte[] body) {
  /** As many as the script gives rows to the claims. */
  private static final int SHARDS = 8;

  /** Events for which this is equal are sent in order. */
  List<String> sequence() {
    return key == null ? List.of(id) : List.of(destination.kind(), destination.name(), key);
  }

  /** The same in every JVM, since the hash of a string is specified. */
  int shard() {
    return Math.floorMod((key == null ? id : key).hashCode(), SHARDS);
  }

  OutgoingMessage asMessageTo(MessageTarget<byte[]> target) {
    OutgoingMessage message = target.message(body).id(id);
    return key == null ? message : message.key(key);
  }
}
