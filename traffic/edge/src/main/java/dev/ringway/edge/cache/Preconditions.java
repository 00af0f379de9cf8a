package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.DATE;
import static io.netty.handler.codec.http.HttpHeaderNames.ETAG;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_MATCH;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_MODIFIED_SINCE;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_NONE_MATCH;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_UNMODIFIED_SINCE;
import static io.netty.handler.codec.http.HttpHeaderNames.LAST_MODIFIED;

import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares a request's conditions with a response's validators (RFC 9110, 13). */
public final class Preconditions {
  private Preconditions() {}

  /** Whether the answer is 412. Only an origin may decide that. */
  public static boolean fail(HttpHeaders request, HttpHeaders response) {
    if (request.contains(IF_MATCH)) {
      List<String> tags = tagsIn(request, IF_MATCH);
      String tag = strongTag(response);
      return !tags.contains("*") && (tag == null || !tags.contains(tag));
    }
    long since = HttpDates.parse(request.get(IF_UNMODIFIED_SINCE));
    return since != HttpDates.INVALID && HttpDates.parse(response.get(LAST_MODIFIED)) > since;
  }

  /** Whether the answer is 304. */
  static boolean clientHasIt(HttpHeaders request, HttpHeaders response) {
    if (request.contains(IF_NONE_MATCH)) {
      String tag = response.get(ETAG);
      return tagsIn(request, IF_NONE_MATCH).stream()
          .anyMatch(each -> each.equals("*") || (tag != null && matchWeakly(each, tag)));
    }
    long since = HttpDates.parse(request.get(IF_MODIFIED_SINCE));
    if (since == HttpDates.INVALID) {
      return false;
    }
    long modified = HttpDates.parse(response.get(LAST_MODIFIED, response.get(DATE)));
    return modified != HttpDates.INVALID && modified <= since;
  }

  /** Whether a range of this response fits what the client has. */
  static boolean allowRange(HttpHeaders request, HttpHeaders response) {
    String condition = request.get(IF_RANGE);
    return condition == null
        || condition.equals(strongTag(response))
        || (condition.equals(response.get(LAST_MODIFIED)) && dateIsStrong(response));
  }

  /** What {@code If-Range} may name to prove that two parts are of one body. */
  static @Nullable String strongValidator(HttpHeaders response) {
    if (response.contains(ETAG)) {
      return strongTag(response);
    }
    return dateIsStrong(response) ? response.get(LAST_MODIFIED) : null;
  }

  /** Within its own second a date cannot tell two versions apart. */
  private static boolean dateIsStrong(HttpHeaders response) {
    long modified = HttpDates.parse(response.get(LAST_MODIFIED));
    return modified != HttpDates.INVALID && modified < HttpDates.parse(response.get(DATE));
  }

  /** Unlike in a quoted string, a backslash in an entity tag is just a character. */
  private static List<String> tagsIn(HttpHeaders request, CharSequence field) {
    return request.getAll(field).stream()
        .flatMap(line -> FieldLists.split(line, /* hasEscapes= */ false).stream())
        .toList();
  }

  private static @Nullable String strongTag(HttpHeaders response) {
    String tag = response.get(ETAG);
    return tag != null && tag.startsWith("\"") ? tag : null;
  }

  static boolean matchWeakly(String one, String other) {
    return opaque(one).equals(opaque(other));
  }

  private static String opaque(String tag) {
    return tag.startsWith("W/") ? tag.substring(2) : tag;
  }
}
