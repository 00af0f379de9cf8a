package dev.ringway.session;

import static java.util.Objects.requireNonNull;

import dev.ringway.session.attribute.AttributeCodec;
import dev.ringway.session.store.SessionException;
import dev.ringway.session.store.StoredSession;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.session.SessionRepository;
import org.springframework.session.web.http.HttpSessionIdResolver;

/**
 * Spring Session's repository for one request, through all its dispatches.
 *
 * <ul>
 *   <li>An id is looked up once, although Spring Session asks again after each save.
 *   <li>Of several cookies, only the first that has a session counts, even once that has ended. The
 *       next may be one that somebody has planted, for a login to go into.
 *   <li>The cookie follows what the store has done, so a save that came too late sets none.
 *   <li>After a failure every call fails again. An application that catches the exception can then
 *       neither begin a new session nor finish as if it had saved.
 * </ul>
 */
final class RequestSessions implements SessionRepository<RequestSession>, HttpSessionIdResolver {
  /** What the requests of one application share. */
  record Shared(AttributeCodec codec, int timeoutSeconds, RareLog log) {}

  private final Shared shared;
  private final SessionAccess access;
  private final SessionCookie cookie;
  private final Map<String, Optional<RequestSession>> requested = new HashMap<>();
  private @Nullable List<String> requestedIds;
  private @Nullable RequestSession current;
  private @Nullable SessionException failure;

  RequestSessions(Shared shared, SessionAccess access, SessionCookie cookie) {
    this.shared = shared;
    this.access = access;
    this.cookie = cookie;
  }

  SessionAccess access() {
    return access;
  }

  SessionCookie cookie() {
    return cookie;
  }

  synchronized @Nullable SessionException failure() {
    return failure;
  }

  @Override
  public synchronized List<String> resolveSessionIds(HttpServletRequest unused) {
    if (requestedIds == null) {
      requestedIds = access.requestedIds();
    }
    return requestedIds;
  }

  @Override
  public synchronized @Nullable RequestSession findById(String id) {
    attempt(() -> requested.computeIfAbsent(id, this::loadUnlessOneIsFound));
    return requireNonNull(requested.get(id)).filter(found -> !found.isExpired()).orElse(null);
  }

  private Optional<RequestSession> loadUnlessOneIsFound(String id) {
    return current != null
        ? Optional.empty()
        : Optional.ofNullable(access.store().load(id)).map(stored -> begin(stored, id));
  }

  @Override
  public synchronized RequestSession createSession() {
    requireNoFailure();
    if (!cookie.canBeSet()) {
      throw new IllegalStateException(
          "Cannot create a session after the response has been committed");
    }
    return begin(
        new StoredSession(System.currentTimeMillis(), shared.timeoutSeconds(), Map.of()), null);
  }

  private RequestSession begin(StoredSession stored, @Nullable String id) {
    var attributes = new Attributes(shared.codec(), shared.log(), stored.attributes());
    current = new RequestSession(access.store(), attributes, stored, id);
    return current;
  }

  @Override
  public synchronized void save(RequestSession session) {
    attempt(() -> session.save(access::announce));
  }

  /** For the ways of ending a response that Spring Session does not see. */
  synchronized void saveCurrent() {
    requireNoFailure();
    if (current != null) {
      save(current);
    }
  }

  @Override
  public synchronized void deleteById(String id) {
    RequestSession own = current;
    if (own != null && own.getId().equals(id)) {
      attempt(own::delete);
      cookie.clear();
    } else {
      attempt(() -> access.store().delete(id));
    }
  }

  @Override
  public void setSessionId(HttpServletRequest request, HttpServletResponse response, String id) {}

  @Override
  public synchronized void expireSession(HttpServletRequest request, HttpServletResponse response) {
    requireNoFailure();
  }

  private void attempt(Runnable work) {
    requireNoFailure();
    try {
      work.run();
    } catch (SessionException failed) {
      failure = failed;
      throw failed;
    }
  }

  synchronized void requireNoFailure() {
    if (failure != null) {
      throw failure;
    }
  }
}
