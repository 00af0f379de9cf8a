package dev.ringway.edge.cache;

import static io.netty.handler.codec.http.HttpHeaderNames.AUTHORIZATION;
import static io.netty.handler.codec.http.HttpHeaderNames.CACHE_CONTROL;
import static io.netty.handler.codec.http.HttpHeaderNames.COOKIE;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_MATCH;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_MODIFIED_SINCE;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_NONE_MATCH;
import static io.netty.handler.codec.http.HttpHeaderNames.IF_UNMODIFIED_SINCE;
import static io.netty.handler.codec.http.HttpHeaderNames.RANGE;

import io.netty.handler.codec.DefaultHeadersImpl;
import io.netty.handler.codec.UnsupportedValueConverter;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AsciiString;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Sums up, in one pass over a request's headers, which of them concern the cache. */
final class Traits {
  static final int HAS_COOKIE = 1;
  static final int HAS_CREDENTIALS = 2;
  static final int HAS_DIRECTIVES = 4;

  /** It may be answered with 304 or 206. */
  static final int WANTS_PORTION = 8;

  /** It has a condition that only the origin can judge. */
  static final int FOR_ORIGIN = 16;

  /** See {@link Steering}. */
  static final int STEERS = 32;

  private final DefaultHeadersImpl<CharSequence, Integer> byName =
      new DefaultHeadersImpl<>(
          AsciiString.CASE_INSENSITIVE_HASHER,
          UnsupportedValueConverter.instance(),
          (CharSequence name) -> {});

  Traits(CachePolicy policy) {
    Steering.HEADERS.forEach(name -> note(name, STEERS));
    List.of(IF_NONE_MATCH, IF_MODIFIED_SINCE, RANGE).forEach(name -> note(name, WANTS_PORTION));
    List.of(IF_MATCH, IF_UNMODIFIED_SINCE).forEach(name -> note(name, FOR_ORIGIN));
    note(AUTHORIZATION, HAS_CREDENTIALS);
    for (String name : policy.personalHeaders()) {
      note(name, COOKIE.contentEqualsIgnoreCase(name) ? HAS_COOKIE : HAS_CREDENTIALS);
    }
    if (policy.obeysClients()) {
      note(CACHE_CONTROL, HAS_DIRECTIVES);
    }
  }

  private void note(CharSequence name, int trait) {
    AsciiString key = AsciiString.of(asFrameworksRead(name));
    byName.set(key, byName.get(key, 0) | trait);
  }

  int of(HttpHeaders headers) {
    int traits = 0;
    Iterator<Map.Entry<CharSequence, CharSequence>> all = headers.iteratorCharSequence();
    while (all.hasNext()) {
      CharSequence name = all.next().getKey();
      traits |= byName.get(hasOddSeparator(name) ? asFrameworksRead(name) : name, 0);
    }
    return traits;
  }

  /** CGI, WSGI and PHP take an underscore or a dot in a name for a hyphen. */
  static String asFrameworksRead(CharSequence name) {
    return name.toString().toLowerCase(Locale.ROOT).replace('_', '-').replace('.', '-');
  }

  private static boolean hasOddSeparator(CharSequence name) {
    return AsciiString.indexOf(name, '_', 0) >= 0 || AsciiString.indexOf(name, '.', 0) >= 0;
  }
}
