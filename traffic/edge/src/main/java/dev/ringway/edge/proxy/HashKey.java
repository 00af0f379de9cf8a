package dev.ringway.edge.proxy;

import dev.ringway.edge.http.Request;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import org.jspecify.annotations.Nullable;

/** The part of a request by which its backend is chosen. */
public interface HashKey {
  HashKey NONE = request -> null;
  HashKey SOURCE = request -> request.caller().client();

  /** Without the scheme, so that a parent is asked for both. */
  HashKey URL = request -> request.authority() + request.target();

  /** Null if the request lacks it. */
  @Nullable String of(Request request);

  static HashKey header(String name) {
    return request -> request.headers().get(name);
  }

  static HashKey cookie(String name) {
    return request -> {
      for (String cookies : request.headers().getAll(HttpHeaderNames.COOKIE)) {
        for (Cookie cookie : ServerCookieDecoder.LAX.decodeAll(cookies)) {
          if (cookie.name().equals(name)) {
            return cookie.value();
          }
        }
      }
      return null;
    };
  }
}
