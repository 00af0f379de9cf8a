package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Who a RESP client is: its id, its name, and whether it has logged in. */
final class RespIdentity {
  private static final int MAX_NAME_BYTES = 1024;
  private static final String NO_PASSWORD =
      "-ERR AUTH <password> called without any password configured for the default user."
          + " Are you sure your configuration is correct?";
  private static final AtomicLong IDS = new AtomicLong();

  private final long id = IDS.incrementAndGet();
  private final @Nullable Credentials wanted;
  private boolean authenticated;
  private volatile String name = "";

  RespIdentity(@Nullable Credentials wanted) {
    this.wanted = wanted;
    reset();
  }

  long id() {
    return id;
  }

  String name() {
    return name;
  }

  boolean isAuthenticated() {
    return authenticated;
  }

  void reset() {
    authenticated = wanted == null;
    name = "";
  }

  /** Answers a subcommand of CLIENT. False, with no reply, if it is about something else. */
  boolean answer(RespRequest request, RespVersion version, Output out) {
    if (request.is(1, "SETNAME") && request.arguments() == 3) {
      if (rename(request, 2, out)) {
        Resp.ok(out);
      }
    } else if (request.is(1, "GETNAME")) {
      if (name.isEmpty()) {
        version.nil(out);
      } else {
        Resp.bulk(out, name);
      }
    } else if (request.is(1, "ID")) {
      Resp.integer(out, id);
    } else if (request.is(1, "SETINFO")) {
      Resp.ok(out);
    } else {
      return false;
    }
    return true;
  }

  // Each of the following has written the error if it returns false.

  boolean takeOptionsOfHello(RespRequest request, Output out) {
    int arguments = request.arguments();
    int newName = 0;
    for (int option = 2; option < arguments; option += 2) {
      if (request.is(option, "SETNAME") && option + 1 < arguments) {
        newName = option + 1;
      } else if (!request.is(option, "AUTH") || option + 2 >= arguments) {
        out.writeLine(Resp.SYNTAX_ERROR);
        return false;
      } else if (!logIn(request, ++option, out)) {
        return false;
      }
    }
    if (!authenticated) {
      out.writeLine(
          "-NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO"
              + " AUTH <user> <pass> option can be used to authenticate the client and select the"
              + " RESP protocol version at the same time");
    }
    return authenticated && (newName == 0 || rename(request, newName, out));
  }

  /** Checks the password after argument {@code user}, which is 0 if no user is named. */
  boolean logIn(RespRequest request, int user, Output out) {
    if (wanted == null && user == 0) {
      out.writeLine(NO_PASSWORD);
      return false;
    }
    byte[] given = user == 0 ? Credentials.DEFAULT_USER.getBytes(UTF_8) : request.copyOf(user);
    // As in Redis, the default user of a server with no password takes any.
    if (wanted == null
        ? !request.quote(user).equals(Credentials.DEFAULT_USER)
        : !wanted.admit(Protocol.RESP, given, request.copyOf(user + 1))) {
      out.writeLine("-WRONGPASS invalid username-password pair or user is disabled.");
      return false;
    }
    authenticated = true;
    return true;
  }

  /** A name is one word, since it could otherwise forge fields and lines of CLIENT LIST. */
  private boolean rename(RespRequest request, int argument, Output out) {
    if (request.length(argument) > MAX_NAME_BYTES) {
      out.writeLine("-ERR a client name is longer than " + MAX_NAME_BYTES + " bytes; shorten it");
      return false;
    }
    String asked = new String(request.copyOf(argument), UTF_8);
    if (asked.chars().anyMatch(letter -> letter < '!' || letter > '~')) {
      out.writeLine("-ERR Client names cannot contain spaces, newlines or special characters.");
      return false;
    }
    name = asked;
    return true;
  }
}
