package dev.ringway.edge.wire;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.AsciiString;
import java.util.List;

/** What belongs to one HTTP/1.1 connection and not to the message (RFC 9110, 7.6.1). */
public final class Hops {
  private static final List<AsciiString> HOP_BY_HOP =
      List.of(
          HttpHeaderNames.TRANSFER_ENCODING,
          HttpHeaderNames.UPGRADE,
          HttpHeaderNames.TE,
          HttpHeaderNames.PROXY_AUTHORIZATION,
          HttpHeaderNames.PROXY_AUTHENTICATE,
          AsciiString.cached("keep-alive"),
          AsciiString.cached("proxy-connection"));

  private Hops() {}

  public static void strip(HttpHeaders headers) {
    if (headers.contains(HttpHeaderNames.CONNECTION)) {
      for (String list : headers.getAll(HttpHeaderNames.CONNECTION)) {
        for (String name : list.split(",", -1)) {
          // A peer must not be able to take the framing from under a body.
          if (!HttpHeaderNames.CONTENT_LENGTH.contentEqualsIgnoreCase(name.strip())) {
            headers.remove(name.strip());
          }
        }
      }
      headers.remove(HttpHeaderNames.CONNECTION);
    }
    for (int i = 0; i < HOP_BY_HOP.size(); i++) {
      headers.remove(HOP_BY_HOP.get(i));
    }
  }

  /** Whether the body has a transfer coding that would be lost with the header. */
  public static boolean hasForeignCoding(HttpHeaders headers) {
    if (!headers.contains(HttpHeaderNames.TRANSFER_ENCODING)) {
      return false;
    }
    List<String> codings = headers.getAll(HttpHeaderNames.TRANSFER_ENCODING);
    return codings.size() > 1 || !HttpHeaderValues.CHUNKED.contentEqualsIgnoreCase(codings.get(0));
  }

  public static boolean isWebSocket(HttpHeaders headers) {
    return headers.contains(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true);
  }

  public static boolean forbidsBody(HttpResponseStatus status) {
    return status.code() == 204 || status.code() == 304;
  }

  /** The declared length of the body, or -1. */
  public static long lengthOf(HttpHeaders headers) {
    String length = headers.get(HttpHeaderNames.CONTENT_LENGTH);
    return length == null ? -1 : Long.parseLong(length);
  }
}
