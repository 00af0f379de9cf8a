package dev.ringway.edge.proxy;

import dev.ringway.edge.http.Request;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The cookie that keeps a client with one backend. */
final class Sticky {
  private static final Pattern SHARED =
      Pattern.compile("(?i)\\b(public|(max-age|s-maxage)=\"?0*[1-9])");
  private static final Pattern PRIVATE = Pattern.compile("(?i)\\b(private|no-store)");

  private Sticky() {}

  static @Nullable String idIn(Request request, @Nullable String cookie) {
    return cookie == null ? null : HashKey.cookie(cookie).of(request);
  }

  /** Sets the cookie if the client lacks it, except on what is the same for everybody. */
  static void pin(
      Request request, HttpResponseStatus status, HttpHeaders response, String cookie, String id) {
    if (!id.equals(idIn(request, cookie)) && !isForEverybody(status, response)) {
      response.add(
          HttpHeaderNames.SET_COOKIE,
          cookie
              + "="
              + id
              + "; Path=/; HttpOnly; SameSite=Lax"
              + (request.secure() ? "; Secure" : ""));
    }
  }

  /** A cookie would keep such a response out of the cache. */
  private static boolean isForEverybody(HttpResponseStatus status, HttpHeaders response) {
    if (response.contains(HttpHeaderNames.SET_COOKIE)) {
      return false;
    }
    String control =
        response.getAll(HttpHeaderNames.CACHE_CONTROL) + "" + response.getAll("cdn-cache-control");
    return status.code() == 304
        || (SHARED.matcher(control).find() && !PRIVATE.matcher(control).find());
  }
}
