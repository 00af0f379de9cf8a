package dev.ringway.edge.cache;

import io.netty.handler.codec.http.HttpHeaders;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Request headers by which frameworks let the sender change the URL or method that they act on.
 * Origins seldom name them in {@code Vary}, so one request could poison a URL for everyone. The
 * cache therefore always tells responses apart by them. The edge removes {@code Forwarded} and its
 * kin before the cache, and writes its own, from the URL, after it.
 */
final class Steering {
  static final Set<String> HEADERS =
      Set.of(
          "front-end-https",
          "x-host",
          "x-http-host-override",
          "x-http-method",
          "x-http-method-override",
          "x-method-override",
          "x-original-host",
          "x-scheme",
          "x-script-name",
          "x-url-scheme");

  private Steering() {}

  static String of(HttpHeaders request) {
    StringBuilder steering = new StringBuilder();
    for (Map.Entry<String, String> header : request) {
      if (HEADERS.contains(Traits.asFrameworksRead(header.getKey()))) {
        steering
            .append(header.getKey().toLowerCase(Locale.ROOT))
            .append(':')
            .append(header.getValue())
            .append('\r');
      }
    }
    return steering.toString();
  }
}
