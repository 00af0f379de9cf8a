package dev.ringway.edge.cache;

import dev.ringway.edge.http.ResponseSink;
import dev.ringway.store.Cursor;
import dev.ringway.transport.Pipelines;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/**
 * The short way for a plain request whose answer is fresh and in one piece: its bytes go from the
 * store to the outgoing buffer in one copy, and no stored header is looked at.
 */
final class Hits {
  private record Ready(ByteBuf message, int headBytes) {}

  private final Shelf shelf;
  private final CacheStatus cacheStatus;

  Hits(Shelf shelf, CacheStatus cacheStatus) {
    this.shelf = shelf;
    this.cacheStatus = cacheStatus;
  }

  /** Says false, and sends nothing, if the request must take the long way. */
  boolean answer(Question question, ResponseSink response) {
    if (question.has(Traits.WANTS_PORTION)) {
      return false;
    }
    Object found = shelf.read(question.url(), cursor -> underUrl(cursor, question));
    if (found instanceof Variants variants) {
      found = shelf.read(variants.keyFor(shelf.store, question), cursor -> ready(cursor, question));
    }
    if (found instanceof Ready ready) {
      response.ready(ready.message, ready.headBytes);
      return true;
    }
    return false;
  }

  private @Nullable Object underUrl(Cursor cursor, Question question) {
    if (Variants.isAt(cursor)) {
      return Variants.read(cursor);
    }
    return question.steering().isEmpty() ? ready(cursor, question) : null;
  }

  private @Nullable Ready ready(Cursor cursor, Question question) {
    Label label = Label.read(cursor);
    Freshness freshness = label.freshness();
    boolean usable =
        cursor.version() >= question.ticket().serial()
            && label.holdsBody()
            && freshness.isFresh(question.askedAt())
            && question.mayShare(freshness)
            && question.accepts(freshness);
    if (!usable) {
      return null;
    }
    byte[] lastLines = cacheStatus.endOfHit(freshness, question.askedAt());
    int headBytes = label.headBytes() + lastLines.length;
    int bodyBytes = question.isHead() ? 0 : (int) label.bodyBytes();
    ByteBuf message = Pipelines.BUFFERS.directBuffer(headBytes + bodyBytes);
    Shelf.copy(cursor, Label.BYTES, label.headBytes(), message).writeBytes(lastLines);
    return new Ready(Shelf.copy(cursor, label.bodyOffset(), bodyBytes, message), headBytes);
  }
}
