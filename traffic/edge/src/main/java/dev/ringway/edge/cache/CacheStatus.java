package dev.ringway.edge.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;

/** Writes {@code Age}, and this cache's member of {@code Cache-Status} (RFC 9211). */
record CacheStatus(String cacheName) {
  private static final AsciiString FIELD = AsciiString.cached("Cache-Status");
  private static final AsciiString AGE_FIELD = AsciiString.cached("Age");

  static String hit(Freshness freshness, long now) {
    return "hit; ttl=" + freshness.remaining(now);
  }

  /** The last two lines of a hit's head, and the empty one. */
  byte[] endOfHit(Freshness freshness, long now) {
    long age = freshness.age(now);
    long ttl = freshness.lifetime() - age;
    return ("Age: " + age + "\r\nCache-Status: " + cacheName + "; hit; ttl=" + ttl + "\r\n\r\n")
        .getBytes(ISO_8859_1);
  }

  /** Goes after the members of caches that are nearer to the origin. */
  HttpHeaders add(HttpHeaders headers, String parameters) {
    return headers.add(FIELD, cacheName + "; " + parameters);
  }

  static HttpHeaders withAge(Entry entry, long now) {
    return entry.headers().set(AGE_FIELD, entry.freshness().age(now));
  }
}
