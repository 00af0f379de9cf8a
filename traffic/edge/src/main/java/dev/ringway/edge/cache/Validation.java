package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_ENCODING;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_LENGTH;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.ETAG;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_MODIFIED_SINCE;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_NONE_MATCH;
import static io.netty.handler.codec.http.HttpHeaderNames.LAST_MODIFIED;

import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import java.util.List;
import java.util.Objects;

/** Asks an origin whether a stored response still holds, and applies its answer (RFC 9111, 4.3). */
final class Validation {
  /** These describe the stored bytes, which an answer without a body does not replace. */
  private static final List<AsciiString> OF_THE_STORED_BYTES =
      List.of(CONTENT_LENGTH, CONTENT_ENCODING, CONTENT_RANGE);

  private Validation() {}

  static void removeConditions(HttpHeaders request) {
    request.remove(IF_NONE_MATCH).remove(IF_MODIFIED_SINCE);
  }

  static void askAbout(HttpHeaders stored, HttpHeaders request) {
    removeConditions(request);
    if (stored.contains(ETAG)) {
      request.set(IF_NONE_MATCH, stored.get(ETAG));
    }
    if (stored.contains(LAST_MODIFIED)) {
      request.set(IF_MODIFIED_SINCE, stored.get(LAST_MODIFIED));
    }
  }

  /** Whether a 304 is about the stored response. */
  static boolean confirms(HttpHeaders stored, HttpHeaders answer) {
    String had = stored.get(ETAG);
    String has = answer.get(ETAG);
    return had == null || has == null || Preconditions.matchWeakly(had, has);
  }

  /** Whether a 200 to HEAD is about the stored response. Nothing was asked, so all must agree. */
  static boolean describes(HttpHeaders stored, HttpHeaders answer) {
    boolean sameLength =
        !answer.contains(CONTENT_LENGTH)
            || answer.get(CONTENT_LENGTH).equals(stored.get(CONTENT_LENGTH));
    return sameLength
        && (answer.contains(ETAG) || answer.contains(LAST_MODIFIED))
        && Objects.equals(stored.get(ETAG), answer.get(ETAG))
        && Objects.equals(stored.get(LAST_MODIFIED), answer.get(LAST_MODIFIED));
  }

  static HttpHeaders updated(HttpHeaders stored, HttpHeaders answer) {
    HttpHeaders news = answer.copy();
    OF_THE_STORED_BYTES.forEach(news::remove);
    HttpHeaders merged = stored.copy();
    news.names().forEach(merged::remove);
    return merged.add(news);
  }
}
