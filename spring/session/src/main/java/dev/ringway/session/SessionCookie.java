package dev.ringway.session;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.session.web.http.CookieSerializer.CookieValue;

/** The session cookie of one request and its response. */
final class SessionCookie {
  private static final String SET_COOKIE = "Set-Cookie";

  /** A browser sends one for each path and domain that has the name. Each costs a lookup. */
  private static final int MAX_VALUES = 4;

  private final CookieSettings settings;
  private final HttpServletRequest request;
  private final HttpServletResponse response;
  private volatile @Nullable String lastSet;

  SessionCookie(CookieSettings settings, HttpServletRequest request, HttpServletResponse response) {
    this.settings = settings;
    this.request = request;
    this.response = response;
  }

  String name() {
    return settings.name();
  }

  List<String> values() {
    List<String> values = settings.serializer().readCookieValues(request);
    return values.size() > MAX_VALUES ? values.subList(0, MAX_VALUES) : values;
  }

  boolean canBeSet() {
    return !response.isCommitted();
  }

  void clear() {
    set("");
  }

  /** Takes the place of a value set earlier: two large ones would overflow the response's head. */
  void set(String value) {
    lastSet = value;
    List<String> headers = List.copyOf(response.getHeaders(SET_COOKIE));
    settings.serializer().writeCookieValue(new CookieValue(asTheBrowserSentIt(), response, value));
    if (headers.stream().anyMatch(this::setsThis)) {
      List<String> all = List.copyOf(response.getHeaders(SET_COOKIE));
      response.setHeader(SET_COOKIE, all.get(all.size() - 1));
      headers.stream()
          .filter(header -> !setsThis(header))
          .forEach(header -> response.addHeader(SET_COOKIE, header));
    }
  }

  /** Sets it again after the response was reset, since the id that the client has may be dead. */
  void restore() {
    String value = lastSet;
    if (value != null) {
      set(value);
    }
  }

  /** Returns the response as the filter first got it, on which no write causes a save. */
  HttpServletResponse response() {
    return response;
  }

  private boolean setsThis(String header) {
    return header.startsWith(name() + "=");
  }

  /** The header needs no trust, since a client that forges it only makes its own cookie Secure. */
  private HttpServletRequest asTheBrowserSentIt() {
    String scheme = request.getHeader("X-Forwarded-Proto");
    if (scheme == null || !scheme.regionMatches(/* ignoreCase= */ true, 0, "https", 0, 5)) {
      return request;
    }
    return new HttpServletRequestWrapper(request) {
      @Override
      public boolean isSecure() {
        return true;
      }
    };
  }
}
