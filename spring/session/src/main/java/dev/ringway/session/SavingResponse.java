package dev.ringway.session;

import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;

/** Saves before the redirects of Servlet 6.1, which Spring Session's own wrapper lets pass. */
final class SavingResponse extends HttpServletResponseWrapper {
  private final RequestSessions sessions;

  SavingResponse(HttpServletResponse response, RequestSessions sessions) {
    super(response);
    this.sessions = sessions;
  }

  @Override
  public void sendRedirect(String location, int status) throws IOException {
    sendRedirect(location, status, true);
  }

  @Override
  public void sendRedirect(String location, boolean clearBuffer) throws IOException {
    sendRedirect(location, SC_FOUND, clearBuffer);
  }

  @Override
  public void sendRedirect(String location, int status, boolean clearBuffer) throws IOException {
    sessions.saveCurrent();
    super.sendRedirect(location, status, clearBuffer);
  }
}
