package dev.ringway.edge.proxy;

import dev.ringway.edge.http.Request;
import dev.ringway.edge.wire.Hops;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.util.AsciiString;
import org.jspecify.annotations.Nullable;

/** What the head of a backend's response means for its connection. */
final class Responses {
  private Responses() {}

  /** Why it cannot be passed on, or null. */
  static @Nullable String flawOf(HttpResponse head, Request request) {
    int code = head.status().code();
    if (code < 100 || code > 999 || head.protocolVersion().majorVersion() != 1) {
      return "its status line is malformed";
    } else if (Hops.hasForeignCoding(head.headers())) {
      return "its response has a transfer coding other than chunked";
    } else if (code == 101
        && !(Hops.isWebSocket(request.headers()) && Hops.isWebSocket(head.headers()))) {
      return "it switched to a protocol that nobody asked for";
    }
    return null;
  }

  /** These two schemes log a connection in, so the next request on it would be that user's. */
  static boolean bindsConnection(Request request) {
    String credentials = request.headers().get(HttpHeaderNames.AUTHORIZATION);
    return startsWith(credentials, "ntlm ") || startsWith(credentials, "negotiate ");
  }

  static boolean isEventStream(HttpHeaders headers) {
    return startsWith(headers.get(HttpHeaderNames.CONTENT_TYPE), "text/event-stream");
  }

  private static boolean startsWith(@Nullable String value, String start) {
    return value != null
        && AsciiString.regionMatchesAscii(value, true, 0, start, 0, start.length());
  }
}
