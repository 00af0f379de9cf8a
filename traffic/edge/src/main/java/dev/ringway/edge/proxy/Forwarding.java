package dev.ringway.edge.proxy;

import dev.ringway.edge.http.Caller;
import dev.ringway.edge.http.ForwardingSink;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.http.Pages;
import dev.ringway.edge.http.Request;
import dev.ringway.edge.http.ResponseSink;
import dev.ringway.edge.wire.Kinship;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.AsciiString;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** What one edge says of itself and of the client when it passes a request on. */
public final class Forwarding {
  private static final AsciiString CDN_LOOP = AsciiString.cached("cdn-loop");
  private static final AsciiString FORWARDED = AsciiString.cached("forwarded");
  private static final AsciiString FOR = AsciiString.cached("x-forwarded-for");
  private static final AsciiString HOST = AsciiString.cached("x-forwarded-host");
  private static final AsciiString PROTO = AsciiString.cached("x-forwarded-proto");
  private static final AsciiString REAL_IP = AsciiString.cached("x-real-ip");
  private static final HttpHeadersFactory UNCHECKED =
      DefaultHttpHeadersFactory.headersFactory().withValidation(false);

  /** Frameworks believe these as well, and a cache's key has none of them. */
  private static final List<String> CLAIMS =
      List.of(
          "forwarded",
          "forwarded-for",
          "x-forwarded",
          "x-real-ip",
          "client-ip",
          "x-client-ip",
          "true-client-ip",
          "x-cluster-client-ip",
          "cf-connecting-ip",
          "x-original-url",
          "x-rewrite-url",
          "proxy",
          Kinship.HEADER);

  private static final String VIA = "1.1 ringway";
  private static final String FAMILY = "x-forwarded-";

  private final String name =
      "ringway-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());

  /**
   * Refuses a request that has been here before, and removes what a request claims about its own
   * way. It must stand before a cache, where the first would wait for itself.
   */
  public Handler guard(Handler next) {
    return (request, response) -> {
      if (request.headers().containsValue(CDN_LOOP, name, true)) {
        Pages.send(
            response,
            HttpResponseStatus.valueOf(508, "Loop Detected"),
            "the request came back to an edge that had passed it on; check backends and parents");
      } else if (!MaxForwards.endHere(request, response)) {
        removeClaims(request.headers());
        next.handle(request, response);
      }
    };
  }

  /** The headers for a server that is not ours, which learns nothing of the client. */
  HttpHeaders outbound(Request request) {
    return UNCHECKED
        .newHeaders()
        .add(request.headers())
        .add(HttpHeaderNames.VIA, VIA)
        .add(CDN_LOOP, name);
  }

  /** A forward proxy, unlike a gateway, must name itself in responses too (RFC 9110, 7.6.3). */
  static ResponseSink signing(ResponseSink client) {
    return new ForwardingSink(client) {
      @Override
      public void head(HttpResponseStatus status, HttpHeaders headers) {
        next.head(status, headers.add(HttpHeaderNames.VIA, VIA));
      }
    };
  }

  /** The headers for a backend. All that they say of the client is the edge's own word. */
  HttpHeaders inbound(Request request) {
    Caller caller = request.caller();
    String client = caller.client();
    String node = client.indexOf(':') < 0 ? client : "\"[" + client + "]\"";
    return outbound(request)
        .add(
            FORWARDED,
            "for=" + node + ";host=\"" + request.authority() + "\";proto=" + request.scheme())
        .add(FOR, client.equals(caller.address()) ? client : client + ", " + caller.address())
        .add(HOST, request.authority())
        .add(PROTO, request.scheme())
        .add(REAL_IP, client);
  }

  private static void removeClaims(HttpHeaders headers) {
    Iterator<Map.Entry<CharSequence, CharSequence>> all = headers.iteratorCharSequence();
    while (all.hasNext()) {
      if (isClaim(all.next().getKey())) {
        List.copyOf(headers.names()).stream().filter(Forwarding::isClaim).forEach(headers::remove);
        return;
      }
    }
  }

  private static boolean isClaim(CharSequence header) {
    if (startsLike(header, FAMILY)) {
      return true;
    }
    for (int i = 0; i < CLAIMS.size(); i++) {
      if (header.length() == CLAIMS.get(i).length() && startsLike(header, CLAIMS.get(i))) {
        return true;
      }
    }
    return false;
  }

  /** CGI, WSGI and PHP read an underscore or a dot in a name as a hyphen. */
  private static boolean startsLike(CharSequence header, String start) {
    if (header.length() < start.length()) {
      return false;
    }
    for (int i = 0; i < start.length(); i++) {
      char next = AsciiString.toLowerCase(header.charAt(i));
      if ((next == '_' || next == '.' ? '-' : next) != start.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
