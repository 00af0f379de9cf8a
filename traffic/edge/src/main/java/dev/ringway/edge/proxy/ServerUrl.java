package dev.ringway.edge.proxy;

import dev.ringway.transport.Address;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A web server: a URL without a path. */
public record ServerUrl(boolean secure, Address.Tcp address) {
  private static final Pattern URL =
      Pattern.compile("(?:http(s?)://)?(?:([\\w.~-]+)|\\[([0-9a-f:.]+)\\])(?::(\\d{1,5}))?(/.*)?");

  /**
   * Reads {@code http://HOST[:PORT]}, {@code https://HOST[:PORT]} or {@code HOST[:PORT]}.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  public static ServerUrl parse(String url) {
    Matcher parts = URL.matcher(url.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "'%s' is not a server's URL; write it as http://HOST:PORT or https://HOST:PORT"
              .formatted(url.replaceAll("(?<![^/])[^/]*@", "...@")));
    }
    if (parts.group(5) != null && !parts.group(5).equals("/")) {
      throw new IllegalArgumentException(
          "'%s' has a path; leave it out, since each request brings its own".formatted(url));
    }
    boolean secure = "s".equals(parts.group(1));
    String host = parts.group(2) != null ? parts.group(2) : parts.group(3);
    int port = parts.group(4) == null ? defaultPort(secure) : Integer.parseInt(parts.group(4));
    if (port == 0) {
      throw new IllegalArgumentException("'%s' has port 0; use 1 to 65535".formatted(url));
    }
    return new ServerUrl(secure, new Address.Tcp(host, port));
  }

  private static int defaultPort(boolean secure) {
    return secure ? 443 : 80;
  }

  /** The value of a {@code Host} header. */
  public String authority() {
    String full = address.toString();
    return address.port() == defaultPort(secure) ? full.substring(0, full.lastIndexOf(':')) : full;
  }

  @Override
  public String toString() {
    return (secure ? "https://" : "http://") + authority();
  }
}
