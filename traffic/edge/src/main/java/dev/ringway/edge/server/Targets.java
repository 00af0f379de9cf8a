package dev.ringway.edge.server;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the two parts of a request's URL, so that the edge and a backend read them alike. */
final class Targets {
  private static final Pattern AUTHORITY =
      Pattern.compile("([\\w.~-]{1,255}|\\[[0-9a-fA-F:.]{2,45}\\])(?::(\\d{0,5}))?");
  private static final String SLASH = "(?:/|\\\\|%2f|%5c)";
  private static final Pattern DOT_SEGMENT =
      Pattern.compile("(?i)" + SLASH + "(?:\\.|%2e){1,2}(?=" + SLASH + "|;|%3b|$)");

  private Targets() {}

  /** In lower case, without the default port. */
  static String authority(String sent, int defaultPort) throws Refusal {
    Matcher parts = AUTHORITY.matcher(sent);
    if (!parts.matches()) {
      throw Refusal.bad("the host is malformed; write it as NAME or NAME:PORT");
    }
    String digits = parts.group(2);
    int port = digits == null || digits.isEmpty() ? defaultPort : Integer.parseInt(digits);
    if (port > 65_535) {
      throw Refusal.bad("the host's port does not exist");
    }
    String host = parts.group(1).toLowerCase(Locale.ROOT);
    return port == defaultPort ? host : host + ":" + port;
  }

  /** A path with dot segments could take one route here and name another resource there. */
  static void checkPathAndQuery(String target) throws Refusal {
    if (!target.startsWith("/")) {
      throw Refusal.bad("the path does not start with a slash");
    }
    boolean mayHaveDots = false;
    for (int i = 1; i < target.length(); i++) {
      char next = target.charAt(i);
      if (next <= ' ' || next == 0x7f || next == '#') {
        throw Refusal.bad("the URL has a space, a control character or '#'; percent-encode it");
      }
      mayHaveDots |= next == '%' || next == '\\' || (next == '.' && target.charAt(i - 1) == '/');
    }
    if (mayHaveDots) {
      int query = target.indexOf('?');
      if (DOT_SEGMENT.matcher(target).region(0, query < 0 ? target.length() : query).find()) {
        throw Refusal.bad("the path has a segment '.' or '..'; resolve it first");
      }
    }
  }
}
