package dev.ringway.edge.cache;

import dev.ringway.store.Cursor;
import java.nio.ByteBuffer;

/**
 * The fixed-size start of a stored response. The whole is
 *
 * <pre>label | head as HTTP/1.1 sends it, without its empty line | body, if it is one piece</pre>
 *
 * @param askedAt when the fetch began that brought or last confirmed it
 * @param bodyId names the body's pieces; no two fetches have the same
 */
record Label(Freshness freshness, long askedAt, long bodyId, long bodyBytes, int headBytes) {
  static final int BYTES = Freshness.BYTES + 3 * Long.BYTES + Integer.BYTES;

  static Label read(Cursor cursor) {
    ByteBuffer in = ByteBuffer.wrap(Shelf.copy(cursor, 0, BYTES));
    return new Label(Freshness.read(in), in.getLong(), in.getLong(), in.getLong(), in.getInt());
  }

  void write(ByteBuffer out) {
    freshness.write(out);
    out.putLong(askedAt).putLong(bodyId).putLong(bodyBytes).putInt(headBytes);
  }

  boolean holdsBody() {
    return bodyBytes <= Content.PIECE_BYTES;
  }

  int bodyOffset() {
    return BYTES + headBytes;
  }
}
