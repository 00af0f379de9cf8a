package dev.ringway.edge.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Instant;
import java.util.Date;

/** The responses that the edge makes itself: one line of text, which no cache may keep. */
public final class Pages {
  private Pages() {}

  public static void send(ResponseSink response, HttpResponseStatus status, String explanation) {
    send(response, status, new DefaultHttpHeaders(), explanation);
  }

  /** With headers of the caller's, such as {@code Location} or {@code Allow}. */
  public static void send(
      ResponseSink response, HttpResponseStatus status, HttpHeaders headers, String explanation) {
    byte[] text = (status + ": " + explanation + "\n").getBytes(UTF_8);
    headers
        .set(HttpHeaderNames.DATE, now())
        .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; charset=utf-8")
        .set("x-content-type-options", "nosniff")
        .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, text.length);
    response.head(status, headers);
    response.chunk(Unpooled.wrappedBuffer(text));
    response.end(EmptyHttpHeaders.INSTANCE);
  }

  /** Adds a slash to the path. It is relative, so it holds under any prefix and names no host. */
  public static void redirectToFolder(ResponseSink response, Request request) {
    String path = request.path();
    String query = request.target().substring(path.length());
    String folder = "." + path.substring(path.lastIndexOf('/')) + "/" + query;
    HttpHeaders location = new DefaultHttpHeaders().set(HttpHeaderNames.LOCATION, folder);
    send(
        response,
        HttpResponseStatus.MOVED_PERMANENTLY,
        location,
        "a folder's URL ends with a slash");
  }

  /** The value of a {@code Date} header. */
  public static String now() {
    return DateFormatter.format(Date.from(Instant.now()));
  }
}
