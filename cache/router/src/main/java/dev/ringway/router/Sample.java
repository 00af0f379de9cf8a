package dev.ringway.router;

import dev.ringway.insight.SampledKey;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Request;
import org.jspecify.annotations.Nullable;

/** A sampled key whose reply is awaited. Its {@link Sampler} uses it again. */
final class Sample {
  static final long NOT_LOGGED = -1;

  final Effect effect = new Effect();

  /** Another that waits for the same reply. */
  @Nullable Sample next;

  /** Its name in the access log. */
  long id;

  /** Set if it was sampled for the hot keys. */
  @Nullable SampledKey shown;

  int keyBytes;

  /** Its place among the keys that its server was asked for. */
  int place;

  /** Kept only for a reply that names its keys. */
  private final byte[] key = new byte[MemcachedRequest.MAX_KEY_BYTES];

  void begin(Request request, int argument) {
    effect.read(request, argument);
    keyBytes = request.length(argument);
    if (request instanceof MemcachedRequest && request.keys() > 1) {
      System.arraycopy(request.bytes(), request.offset(argument), key, 0, keyBytes);
    }
  }

  /** Returns the size of the key's value in the reply to so many keys, or -1 for a miss. */
  int valueBytesIn(Reply reply, Lookup lookup, int keys) {
    return switch (lookup) {
      case NONE -> -1;
      case VALUES -> namedValueBytes(reply, keys - reply.elements());
      case STRINGS -> place >= reply.elements() || reply.isNil(place) ? -1 : blockAt(reply, place);
      case META, META_CREATING, STRING ->
          lookup.hitsIn(reply) == 0
              ? -1
              : block(reply.bytes(), reply.start(), reply.start() + reply.length());
      case MEMBERS -> lookup.hitsIn(reply) == 0 ? -1 : reply.length();
    };
  }

  /** The value comes earlier than its key by as many places as there were misses before it. */
  private int namedValueBytes(Reply reply, int misses) {
    int last = Math.min(place, reply.elements() - 1);
    for (int element = Math.max(0, place - misses); element <= last; element++) {
      if (misses == 0 || reply.isValueOf(element, key, 0, keyBytes)) {
        return blockAt(reply, element);
      }
    }
    return -1;
  }

  private static int blockAt(Reply reply, int element) {
    return block(reply.bytes(), reply.elementStart(element), reply.elementStart(element + 1));
  }

  /** In every protocol a value is one line, its bytes and a CRLF. */
  private static int block(byte[] bytes, int from, int to) {
    int at = from;
    while (bytes[at] != '\n') {
      at++;
    }
    return Math.max(0, to - at - 3);
  }
}
