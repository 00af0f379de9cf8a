package dev.ringway.session;

import dev.ringway.session.store.SessionChanges;
import dev.ringway.session.store.SessionRefusedException;
import dev.ringway.session.store.SessionStore;
import dev.ringway.session.store.StoredSession;
import jakarta.servlet.http.HttpServletRequest;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One request's store, when the whole session is in its cookie. Each write sets the cookie. */
final class CookieStore implements SessionStore, SessionAccess {
  /** Browsers drop a cookie whose name and value are longer, and say nothing. */
  private static final int MAX_COOKIE_BYTES = 4096;

  private final CookieKeys keys;
  private final String namespace;
  private final InstantSource clock;
  private final SessionCookie cookie;
  private @Nullable CookieContent content;
  private boolean isRead;

  CookieStore(CookieKeys keys, String namespace, InstantSource clock, SessionCookie cookie) {
    this.keys = keys;
    this.namespace = namespace;
    this.clock = clock;
    this.cookie = cookie;
  }

  @Override
  public List<String> requestedIds() {
    if (!isRead) {
      isRead = true;
      content = firstValidCookie();
    }
    return content == null ? List.of() : List.of(content.id());
  }

  private @Nullable CookieContent firstValidCookie() {
    for (String value : cookie.values()) {
      byte[] plain = keys.decrypt(value, namespace);
      CookieContent found = plain == null ? null : CookieContent.parse(plain);
      if (found != null && !found.isExpiredAt(clock.millis())) {
        return found;
      }
    }
    return null;
  }

  @Override
  public @Nullable StoredSession load(String id) {
    CookieContent held = content;
    if (held == null || !held.id().equals(id)) {
      return null;
    }
    if (held.isDueForRenewalAt(clock.millis()) && cookie.canBeSet()) {
      create(id, held.session());
    }
    return held.session();
  }

  @Override
  public void create(String id, StoredSession session) {
    requireUnsent();
    var next = new CookieContent(clock.millis(), id, session);
    String value = keys.encrypt(next.toBytes(), namespace);
    int size = cookie.name().length() + 1 + value.length();
    if (size > MAX_COOKIE_BYTES) {
      throw new SessionRefusedException(
          "the session is too large for its cookie: it needs %d bytes, and browsers keep %d. Its largest attribute is '%s'. Keep less in it, or use the store 'server'"
              .formatted(size, MAX_COOKIE_BYTES, session.largestAttribute()),
          null);
    }
    cookie.set(value);
    content = next;
  }

  @Override
  public boolean update(String id, StoredSession seen, SessionChanges changes) {
    create(id, seen.with(changes));
    return true;
  }

  @Override
  public boolean delete(String id) {
    requireUnsent();
    if (content != null && content.id().equals(id)) {
      content = null;
    }
    return true;
  }

  private void requireUnsent() {
    if (!cookie.canBeSet()) {
      throw new SessionRefusedException(
          "the session changed after the response had begun, too late for its cookie. Change it before writing the response, or use the store 'server'",
          null);
    }
  }

  @Override
  public SessionStore store() {
    return this;
  }

  @Override
  public void announce(String id) {}

  @Override
  public HttpServletRequest shown(HttpServletRequest request) {
    return new RequestWithoutCookie(request, cookie.name());
  }
}
