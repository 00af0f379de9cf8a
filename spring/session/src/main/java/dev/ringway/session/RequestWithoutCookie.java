package dev.ringway.session;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hides the cookie that holds the session. Spring Security saves a request in the session with all
 * its cookies, so the session would otherwise come to hold itself, and outgrow the cookie.
 */
final class RequestWithoutCookie extends HttpServletRequestWrapper {
  private static final String COOKIE = "Cookie";

  private final String hidden;

  RequestWithoutCookie(HttpServletRequest request, String hidden) {
    super(request);
    this.hidden = hidden;
  }

  @Override
  public Cookie @Nullable [] getCookies() {
    Cookie[] others =
        Stream.ofNullable(super.getCookies())
            .flatMap(Stream::of)
            .filter(cookie -> !cookie.getName().equals(hidden))
            .toArray(Cookie[]::new);
    return others.length == 0 ? null : others;
  }

  @Override
  public @Nullable String getHeader(String name) {
    return COOKIE.equalsIgnoreCase(name)
        ? cookieHeaders().findFirst().orElse(null)
        : super.getHeader(name);
  }

  @Override
  public Enumeration<String> getHeaders(String name) {
    return COOKIE.equalsIgnoreCase(name)
        ? Collections.enumeration(cookieHeaders().toList())
        : super.getHeaders(name);
  }

  @Override
  public Enumeration<String> getHeaderNames() {
    List<String> names = Collections.list(super.getHeaderNames());
    names.removeIf(name -> COOKIE.equalsIgnoreCase(name) && getHeader(name) == null);
    return Collections.enumeration(names);
  }

  private Stream<String> cookieHeaders() {
    return Collections.list(super.getHeaders(COOKIE)).stream()
        .map(this::withoutHidden)
        .filter(header -> !header.isEmpty());
  }

  private String withoutHidden(String header) {
    return Stream.of(header.split(";", -1))
        .map(String::strip)
        .filter(pair -> !pair.startsWith(hidden + "="))
        .collect(Collectors.joining("; "));
  }
}
