package dev.ringway.edge.proxy;

import dev.ringway.edge.http.Request;
import dev.ringway.edge.wire.Hops;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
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

  /** Whether the next request on the connection could get what is not its own. */
  static boolean spoilsConnection(Request request, HttpResponseStatus status) {
    // A server that has ignored a body reads it as a request, and answers that as well.
    boolean usesBody = status.code() < 300 && RequestWriter.EXPECT_BODY.contains(request.method());
    if (request.body() != null && !usesBody) {
      return true;
    }
    // These two schemes log in the connection, and not the request.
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
