package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_LENGTH;
import static io.netty.handler.codec.http.HttpHeaderNames.ETAG;
import static io.netty.handler.codec.http.HttpHeaderNames.LAST_MODIFIED;

import dev.ringway.edge.http.Heads;
import dev.ringway.store.Cursor;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A response without its body, as it is or will be stored. Immutable, so threads may share it. */
final class Entry {
  static final int MAX_HEAD_BYTES = 64 << 10;
  static final int MAX_VALUE_BYTES = Label.BYTES + MAX_HEAD_BYTES + Content.PIECE_BYTES;

  /** The age is added on the way out, and the others were meant for one hop. */
  private static final List<String> NEVER_STORED =
      List.of("age", "proxy-authenticate", "proxy-authentication-info", "proxy-authorization");

  final Label label;

  private final byte[] head;

  private Entry(Label label, byte[] head) {
    this.label = label;
    this.head = head;
  }

  static Entry read(Cursor cursor) {
    Label label = Label.read(cursor);
    return new Entry(label, Shelf.copy(cursor, Label.BYTES, label.headBytes()));
  }

  /**
   * Null if the response is not to be stored.
   *
   * @param bodyBytes may be {@link Portion#UNKNOWN} until {@link #withLength}
   */
  static @Nullable Entry admit(
      Question question,
      HttpResponseStatus status,
      HttpHeaders headers,
      long bodyId,
      long bodyBytes,
      long now) {
    Directives directives = Directives.ofResponse(headers);
    Freshness freshness = Admission.judge(question, status.code(), headers, directives, now);
    if (freshness == null) {
      return null;
    }
    HttpHeaders kept = headers.copy();
    NEVER_STORED.forEach(kept::remove);
    directives.withheldFields().forEach(kept::remove);
    boolean lostItsBearings =
        !Vary.of(kept).equals(Vary.of(headers))
            || kept.contains(ETAG) != headers.contains(ETAG)
            || kept.contains(LAST_MODIFIED) != headers.contains(LAST_MODIFIED);
    byte[] head = encode(status, kept, bodyBytes);
    // The margin is for a length that is added later.
    return lostItsBearings || head.length > MAX_HEAD_BYTES - 64
        ? null
        : new Entry(new Label(freshness, question.askedAt(), bodyId, bodyBytes, head.length), head);
  }

  Entry withLength(long bodyBytes) {
    if (bodyBytes == label.bodyBytes()) {
      return this;
    }
    byte[] whole = encode(status(), headers(), bodyBytes);
    return new Entry(
        new Label(freshness(), label.askedAt(), label.bodyId(), bodyBytes, whole.length), whole);
  }

  private static byte[] encode(HttpResponseStatus status, HttpHeaders headers, long bodyBytes) {
    if (bodyBytes == Portion.UNKNOWN || status.code() == 204) {
      headers.remove(CONTENT_LENGTH);
    } else {
      headers.set(CONTENT_LENGTH, bodyBytes);
    }
    ByteBuf out = Unpooled.buffer();
    Heads.writeStatus(out, status);
    Heads.writeHeaders(out, headers);
    byte[] head = ByteBufUtil.getBytes(out);
    out.release();
    return head;
  }

  Freshness freshness() {
    return label.freshness();
  }

  HttpResponseStatus status() {
    return Heads.readStatus(Unpooled.wrappedBuffer(head));
  }

  /** A new copy. */
  HttpHeaders headers() {
    ByteBuf in = Unpooled.wrappedBuffer(head);
    Heads.readStatus(in);
    return Heads.readHeaders(in);
  }

  /** The value for the store. */
  byte[] toBytes(Content content) {
    int inline = label.holdsBody() ? (int) label.bodyBytes() : 0;
    ByteBuffer out = ByteBuffer.allocate(label.bodyOffset() + inline);
    label.write(out);
    content.copyTail(out.put(head), inline);
    return out.array();
  }
}
