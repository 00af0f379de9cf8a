package dev.ringway.session;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.SessionCookieConfig;
import org.jspecify.annotations.Nullable;
import org.springframework.session.web.http.CookieSerializer;
import org.springframework.session.web.http.DefaultCookieSerializer;

/** The session cookie's name and attributes, as the application has set them for its container. */
record CookieSettings(String name, CookieSerializer serializer) {
  static CookieSettings of(SessionCookieConfig given, @Nullable String sameSite) {
    String name = requireNonNullElse(given.getName(), "SESSION");
    DefaultCookieSerializer serializer = new DefaultCookieSerializer();
    serializer.setCookieName(name);
    serializer.setUseBase64Encoding(false);
    serializer.setCookiePath(given.getPath());
    serializer.setCookieMaxAge(given.getMaxAge());
    serializer.setSameSite(
        sameSite != null ? sameSite : requireNonNullElse(given.getAttribute("SameSite"), "Lax"));
    String partitioned = given.getAttribute("Partitioned");
    serializer.setPartitioned(partitioned != null && !partitioned.equalsIgnoreCase("false"));
    if (given.getDomain() != null) {
      serializer.setDomainName(given.getDomain());
    }
    if (given.isSecure()) {
      serializer.setUseSecureCookie(true);
    }
    return new CookieSettings(name, serializer);
  }
}
