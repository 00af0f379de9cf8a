package dev.ringway.edge.server;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.util.AsciiString;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The head of an HTTP/2 request. It is checked as strictly as HTTP/1.1, in which it goes on. */
final class Http2Head {
  final HttpMethod method;
  final String target;
  final @Nullable String host;
  final HttpHeaders headers = new DefaultHttpHeaders();

  /** What it counts as in the {@link HeadBudget}. */
  final long weight;

  Http2Head(int stream, Http2Headers sent) throws Http2Exception {
    long bytes = 0;
    try {
      method = HttpMethod.valueOf(exactly(Objects.toString(sent.method(), "")));
      target = Objects.toString(sent.path(), "");
      for (Map.Entry<CharSequence, CharSequence> header : sent) {
        bytes += header.getKey().length() + header.getValue().length();
        if (!Http2Headers.PseudoHeaderName.hasPseudoHeaderFormat(header.getKey())) {
          headers.add(header.getKey(), header.getValue().toString());
        }
      }
    } catch (IllegalArgumentException unfit) {
      throw Http2Exception.streamError(stream, Http2Error.PROTOCOL_ERROR, "a malformed head");
    }
    weight = HeadBudget.weigh(bytes, sent.size());
    host = Objects.toString(sent.authority(), headers.get(HttpHeaderNames.HOST));
    headers.remove(HttpHeaderNames.HOST);
    if (headers.contains(HttpHeaderNames.COOKIE)) {
      headers.set(
          HttpHeaderNames.COOKIE, String.join("; ", headers.getAll(HttpHeaderNames.COOKIE)));
    }
  }

  /** Netty would trim a method. */
  private static String exactly(String method) {
    if (!method.equals(method.trim())) {
      throw new IllegalArgumentException("space around the method");
    }
    return method;
  }

  /** A response's headers or trailers, as HTTP/2 has them. */
  static Http2Headers of(HttpHeaders headers) {
    Http2Headers converted = new DefaultHttp2Headers(/* validate= */ false);
    Iterator<Map.Entry<CharSequence, CharSequence>> all = headers.iteratorCharSequence();
    while (all.hasNext()) {
      Map.Entry<CharSequence, CharSequence> header = all.next();
      converted.add(AsciiString.of(header.getKey()).toLowerCase(), header.getValue());
    }
    return converted;
  }
}
