package dev.ringway.pool;

import dev.ringway.transport.ServerTls;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways in which a server turns a connection or a write away. */
public final class Rebuffs {
  /** A reply to the log-in is never quoted, since it can repeat the password. */
  private static final String WRONG_PASSWORD =
      "it refused the password; check the pool's server_password and server_user";

  private static final String WANTS_PASSWORD =
      "it asks for a password; set the pool's server_password";

  private static final Pattern NO_WRITES =
      Pattern.compile("-(BUSY|LOADING|MASTERDOWN|MISCONF|NOREPLICAS|READONLY|OOM command) ");

  private Rebuffs() {}

  /** Whether the error is about the state of a Redis, and not about the request. */
  static boolean takesNoWrites(String error) {
    return NO_WRITES.matcher(error).lookingAt();
  }

  /** Returns why a server's first reply shows the connection to be of no use, or null. */
  public static @Nullable String inFirstReply(String line, boolean gavePassword) {
    if (line.contains(ServerTls.REQUIRED)) {
      return "it speaks only TLS; set the pool's server_tls";
    }
    if (line.contains("max number of clients") || line.contains("Too many open connections")) {
      return "it has too many connections; close some, or raise its limit";
    }
    if (line.startsWith("-ERR AUTH <password> called without")) {
      return "it has no password; give it one, or remove the pool's server_password";
    }
    if (gavePassword) {
      return line.matches("(\\+OK|STORED)\\s*") ? null : WRONG_PASSWORD;
    }
    return line.matches("(?s)(-NOAUTH |CLIENT_ERROR (bad |un)?)[Aa]uthenticat.*")
        ? WANTS_PASSWORD
        : null;
  }

  /** For a server that closed a connection before its first reply. */
  public static String hungUp(boolean overTls) {
    return "it closed the connection before any reply; "
        + (overTls
            ? "check whether it wants a client certificate"
            : "if it speaks TLS, set the pool's server_tls");
  }
}
