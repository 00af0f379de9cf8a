package dev.ringway.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.session.store.SessionException;
import dev.ringway.session.store.SessionUnavailableException;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.function.Function;
import org.springframework.session.web.http.SessionRepositoryFilter;

/** Runs a request with its session, and answers in the application's place if that fails. */
final class SessionHandler {
  private static final String SESSIONS = RequestSessions.class.getName();

  private final RequestSessions.Shared shared;
  private final CookieSettings cookieSettings;
  private final Function<SessionCookie, SessionAccess> access;

  SessionHandler(
      RequestSessions.Shared shared,
      CookieSettings cookieSettings,
      Function<SessionCookie, SessionAccess> access) {
    this.shared = shared;
    this.cookieSettings = cookieSettings;
    this.access = access;
  }

  void handle(HttpServletRequest request, HttpServletResponse response, FilterChain application)
      throws IOException, ServletException {
    RequestSessions sessions = sessionsOf(request, response);
    // It holds nothing but its repository, which is this request's own.
    var springSession = new SessionRepositoryFilter<>(sessions);
    springSession.setHttpSessionIdResolver(sessions);
    try {
      springSession.doFilter(
          request,
          new SavingResponse(response, sessions),
          (withSession, saving) -> {
            HttpServletRequest shown = sessions.access().shown((HttpServletRequest) withSession);
            Runnable save = () -> saveAtCompletion(sessions);
            application.doFilter(new AsyncSavingRequest(shown, saving, save), saving);
          });
    } catch (IOException | ServletException | RuntimeException thrown) {
      if (sessions.failure() == null) {
        throw thrown;
      }
    }
    SessionException failure = sessions.failure();
    if (failure != null && !answer(failure, sessions.cookie())) {
      // The container then cuts the response short, which is all that can still tell the client.
      throw failure;
    }
  }

  private RequestSessions sessionsOf(HttpServletRequest request, HttpServletResponse response) {
    if (request.getAttribute(SESSIONS) instanceof RequestSessions earlier) {
      return earlier;
    }
    var cookie = new SessionCookie(cookieSettings, request, response);
    var sessions = new RequestSessions(shared, access.apply(cookie), cookie);
    request.setAttribute(SESSIONS, sessions);
    return sessions;
  }

  private void saveAtCompletion(RequestSessions sessions) {
    try {
      sessions.saveCurrent();
    } catch (SessionException failure) {
      try {
        answer(failure, sessions.cookie());
      } catch (IOException clientIsGone) {
        failure.addSuppressed(clientIsGone);
      }
    }
  }

  /**
   * Returns false if it is too late. The application's error page is not used, since it would ask
   * for the session again.
   */
  private boolean answer(SessionException failure, SessionCookie cookie) throws IOException {
    HttpServletResponse response = cookie.response();
    shared.log().warn("A request failed over its session: " + failure.getMessage());
    if (response.isCommitted()) {
      return false;
    }
    boolean isPassing = failure instanceof SessionUnavailableException;
    response.reset();
    cookie.restore();
    response.setStatus(isPassing ? 503 : 500);
    response.setHeader("Cache-Control", "no-store");
    response.setContentType("text/plain;charset=UTF-8");
    if (isPassing) {
      response.setHeader("Retry-After", "1");
    }
    String text =
        isPassing
            ? "Your session is unavailable for the moment. Please try again.\n"
            : "Your session could not be saved: it is too large, or holds something that cannot be stored. The server's log has the details.\n";
    response.getOutputStream().write(text.getBytes(UTF_8));
    return true;
  }
}
