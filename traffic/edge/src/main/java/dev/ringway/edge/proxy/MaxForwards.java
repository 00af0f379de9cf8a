package dev.ringway.edge.proxy;

import static io.netty.handler.codec.http.HttpHeaderNames.MAX_FORWARDS;

import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;

/** How many more proxies an OPTIONS or a TRACE may pass (RFC 9110, 7.6.2). */
final class MaxForwards {
  private MaxForwards() {}

  /** Answers a request that may go no further, and counts this hop in one that may. */
  static boolean endHere(Request request, ResponseSink response) {
    boolean isOptions = request.method().equals(HttpMethod.OPTIONS);
    if (!isOptions && !request.method().equals(HttpMethod.TRACE)) {
      return false;
    }
    String left = request.headers().get(MAX_FORWARDS, "");
    if (left.matches("0+")) {
      // A TRACE is not echoed, since that would show a script its cookies.
      HttpResponseStatus status =
          isOptions ? HttpResponseStatus.OK : HttpResponseStatus.NOT_IMPLEMENTED;
      Pages.send(response, status, "Max-Forwards has run out at this edge");
      return true;
    }
    if (left.matches("\\d{1,18}")) {
      request.headers().set(MAX_FORWARDS, Long.parseLong(left) - 1);
    }
    return false;
  }
}
