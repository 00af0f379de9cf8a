package dev.ringway.session;

import dev.ringway.session.store.SessionStore;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;

/** How one request reaches its session. */
interface SessionAccess {
  /** Returns the ids that the client names. None of them is ever given to a new session. */
  List<String> requestedIds();

  SessionStore store();

  /** Tells the client of the session that was just created under this id. */
  void announce(String id);

  /** Returns the request as the application is to see it. */
  default HttpServletRequest shown(HttpServletRequest request) {
    return request;
  }

  /** Sessions in a store that all requests share. The cookie holds only the id. */
  record ById(SessionStore store, SessionCookie cookie) implements SessionAccess {
    @Override
    public List<String> requestedIds() {
      return cookie.values().stream().filter(SessionIds::isWellFormed).toList();
    }

    @Override
    public void announce(String id) {
      cookie.set(id);
    }
  }
}
