package dev.ringway.session;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;

/**
 * Does what Spring Session's own wrapper leaves out. It saves before the redirects of Servlet 6.1,
 * keeps the cookie through a reset, and lets no answer begin after a failure of the session.
 */
final class SavingResponse extends HttpServletResponseWrapper {
  private final RequestSessions sessions;

  SavingResponse(HttpServletResponse response, RequestSessions sessions) {
    super(response);
    this.sessions = sessions;
  }

  @Override
  public void reset() {
    super.reset();
    sessions.cookie().restore();
  }

  @Override
  public ServletOutputStream getOutputStream() throws IOException {
    sessions.requireNoFailure();
    return super.getOutputStream();
  }

  @Override
  public PrintWriter getWriter() throws IOException {
    sessions.requireNoFailure();
    return super.getWriter();
  }

  @Override
  public void flushBuffer() throws IOException {
    sessions.requireNoFailure();
    super.flushBuffer();
  }

  @Override
  public void sendError(int status) throws IOException {
    sessions.requireNoFailure();
    super.sendError(status);
  }

  @Override
  public void sendError(int status, String message) throws IOException {
    sessions.requireNoFailure();
    super.sendError(status, message);
  }

  @Override
  public void sendRedirect(String location) throws IOException {
    sessions.requireNoFailure();
    super.sendRedirect(location);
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
