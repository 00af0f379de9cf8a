package dev.ringway.session;

import dev.ringway.client.CacheException;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Gives every request behind it an {@code HttpSession} that Ringway keeps. Map it to {@code /*},
 * before any filter that uses the session, for the dispatches REQUEST, ERROR and ASYNC.
 *
 * <pre>{@code
 * SessionFilter filter = SessionFilter.builder().server(client).allowPackages("com.shop").build();
 * }</pre>
 *
 * <p>Named in a {@code web.xml}, it takes its settings from its init parameters.
 */
public final class SessionFilter implements Filter {
  private final @Nullable SessionFilterBuilder settings;
  private @Nullable InitParameters parameters;
  private volatile @Nullable SessionHandler handler;

  /** For a container, which then gives it init parameters. */
  public SessionFilter() {
    settings = null;
  }

  SessionFilter(SessionFilterBuilder settings) {
    this.settings = settings;
  }

  public static SessionFilterBuilder builder() {
    return new SessionFilterBuilder();
  }

  @Override
  public void init(FilterConfig config) throws ServletException {
    try {
      SessionFilterBuilder given = settings;
      if (given == null) {
        parameters = new InitParameters(config);
        given = parameters.toBuilder();
      }
      handler = given == null ? null : given.handlerFor(config.getServletContext());
    } catch (IllegalArgumentException | IllegalStateException | CacheException refusal) {
      destroy();
      throw new ServletException(
          "filter '%s': %s".formatted(config.getFilterName(), refusal.getMessage()));
    }
  }

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    SessionHandler sessions = handler;
    if (sessions != null) {
      sessions.handle((HttpServletRequest) request, (HttpServletResponse) response, chain);
    } else if (parameters != null) {
      chain.doFilter(request, response);
    } else {
      throw new IllegalStateException("the session filter is not initialized; call init first");
    }
  }

  /** Closes what it has opened for its init parameters, and nothing that a builder was given. */
  @Override
  public void destroy() {
    if (parameters != null) {
      parameters.close();
    }
  }
}
