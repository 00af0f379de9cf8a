package dev.ringway.app.admin;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Decides whether a request may use a path.
 *
 * <ul>
 *   <li>A web page of another site is told by its {@code Origin}, which it cannot leave off a POST.
 *       A GET for an image has none, but says {@code Sec-Fetch-Site}.
 *   <li>A page whose own name has been pointed at this machine (DNS rebinding) is told by its
 *       {@code Host}. An IP address cannot be pointed elsewhere, so any will do.
 *   <li>The token is no cookie, so no browser sends it by itself. Who has it may use any name.
 * </ul>
 */
final class Guard {
  private static final Pattern ADDRESS =
      Pattern.compile("localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+]");

  private static final List<String> OTHER_SITES = List.of("cross-site", "same-site");

  private final AdminSettings settings;

  Guard(AdminSettings settings) {
    this.settings = settings;
  }

  void admit(Request request, Access access) {
    String host = request.header("Host").toLowerCase(Locale.ROOT);
    String origin = request.header("Origin").toLowerCase(Locale.ROOT);
    // Either scheme will do, since a proxy in front may end TLS.
    if (!origin.isEmpty() && !List.of("http://" + host, "https://" + host).contains(origin)) {
      throw new Rejection(HTTP_FORBIDDEN, "the Origin is another site; send none");
    }
    if (access == Access.PUBLIC) {
      return;
    }
    if (access == Access.PRIVATE && OTHER_SITES.contains(request.header("Sec-Fetch-Site"))) {
      throw new Rejection(HTTP_FORBIDDEN, "a page of another site sent this; use the console");
    }
    Token token = settings.token();
    if (token != null) {
      checkToken(token, request.header("Authorization"), access, host);
    } else if (!isKnown(host)) {
      throw new Rejection(
          HTTP_FORBIDDEN,
          "the Host is not known; use 127.0.0.1 or localhost, or list the name with --admin-host");
    }
  }

  /** Whether the path is private, and there is no token to guard it. */
  boolean leavesToThePool(Access access) {
    return access == Access.PRIVATE && settings.token() == null;
  }

  private void checkToken(Token token, String authorization, Access access, String host) {
    if (!authorization.isEmpty()) {
      if (!token.isIn(authorization)) {
        throw new Rejection(
            HTTP_UNAUTHORIZED, "the token is wrong; send the one that this process started with");
      }
    } else if (access == Access.PRIVATE) {
      throw new Rejection(
          HTTP_UNAUTHORIZED, "this needs the admin token; send 'Authorization: Bearer TOKEN'");
    } else if (!isKnown(host)) {
      throw new Rejection(
          HTTP_UNAUTHORIZED,
          "the Host is not known; send the token, use an IP address, or list the name with"
              + " --admin-host");
    }
  }

  private boolean isKnown(String host) {
    String name = host.replaceFirst(":\\d+$", "");
    return ADDRESS.matcher(name).matches()
        || name.equalsIgnoreCase(settings.address().host())
        || settings.hosts().stream().anyMatch(name::equalsIgnoreCase);
  }
}
