package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.CACHE_CONTROL;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_LENGTH;
import static io.netty.handler.codec.http.HttpHeaderNames.CONTENT_RANGE;
import static io.netty.handler.codec.http.HttpHeaderNames.EXPIRES;
import static io.netty.handler.codec.http.HttpHeaderNames.RANGE;

import dev.ringway.edge.http.Request;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a request gets of a whole response: all of it, one range, or none.
 *
 * @param to the position after its last byte, or {@link #UNKNOWN}
 */
public record Portion(HttpResponseStatus status, long from, long to) {
  /** The length of a body that is still arriving and was not announced. */
  static final long UNKNOWN = Long.MAX_VALUE;

  private static final Pattern ONE_RANGE =
      Pattern.compile("bytes=\\s*(\\d*)-(\\d*)", Pattern.CASE_INSENSITIVE);
  private static final List<String> OF_THE_BODY =
      List.of("content-length", "content-type", "content-encoding", "content-language");

  /** Applies the request's conditions and range, and changes the response's headers to fit. */
  public static Portion select(
      Request request, HttpResponseStatus status, HttpHeaders response, long length) {
    HttpHeaders asked = request.headers();
    if (isNotModified(request, status, response)) {
      OF_THE_BODY.forEach(response::remove);
      return new Portion(HttpResponseStatus.NOT_MODIFIED, 0, 0);
    }
    if (length != UNKNOWN && status.code() != 204) {
      response.set(CONTENT_LENGTH, length);
    }
    if (request.method().equals(HttpMethod.HEAD)) {
      return new Portion(status, 0, 0);
    }
    String range = asked.get(RANGE);
    boolean divisible = status.code() == 200 && length != UNKNOWN && length > 0;
    if (range != null && divisible && Preconditions.allowRange(asked, response)) {
      Portion part = rangeOf(range, length);
      if (part != null) {
        part.describeIn(response, length);
        return part;
      }
    }
    return new Portion(status, 0, length);
  }

  static long announcedLength(HttpHeaders response) {
    long announced = FieldLists.number(response.get(CONTENT_LENGTH, ""), UNKNOWN - 1);
    return announced < 0 ? UNKNOWN : announced;
  }

  static boolean isNotModified(Request request, HttpResponseStatus status, HttpHeaders response) {
    return status.code() / 100 == 2 && Preconditions.clientHasIt(request.headers(), response);
  }

  /** Null for several ranges or a malformed one, which a server may ignore. */
  private static @Nullable Portion rangeOf(String range, long length) {
    Matcher bounds = ONE_RANGE.matcher(range);
    if (!bounds.matches()) {
      return null;
    }
    long first = FieldLists.number(bounds.group(1), UNKNOWN - 1);
    long last = FieldLists.number(bounds.group(2), UNKNOWN - 1);
    if ((first < 0 && last < 0) || (last >= 0 && last < first)) {
      return null;
    }
    long from = first < 0 ? Math.max(0, length - last) : first;
    long to = first < 0 || last < 0 ? length : Math.min(length, last + 1);
    return from < to
        ? new Portion(HttpResponseStatus.PARTIAL_CONTENT, from, to)
        : new Portion(HttpResponseStatus.REQUESTED_RANGE_NOT_SATISFIABLE, 0, 0);
  }

  private void describeIn(HttpHeaders response, long length) {
    if (from == to) {
      // The lifetime was the body's, and a cache further on must not give it to this refusal.
      OF_THE_BODY.forEach(response::remove);
      response.remove(EXPIRES).remove("cdn-cache-control").set(CACHE_CONTROL, "no-store");
    }
    String part = from == to ? "*" : from + "-" + (to - 1);
    response.set(CONTENT_RANGE, "bytes " + part + "/" + length).set(CONTENT_LENGTH, to - from);
  }
}
