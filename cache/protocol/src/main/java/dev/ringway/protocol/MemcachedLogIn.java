package dev.ringway.protocol;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Whether a memcached client has logged in, and the two ways to: SASL PLAIN in the binary protocol,
 * and in text a {@code set} of any key to "user password", as with {@code memcached -Y}.
 */
final class MemcachedLogIn {
  static final String NEEDED = "CLIENT_ERROR unauthenticated";

  private static final String PLAIN = "PLAIN";

  private final @Nullable Credentials wanted;
  private boolean done;

  MemcachedLogIn(@Nullable Credentials wanted) {
    this.wanted = wanted;
    done = wanted == null;
  }

  boolean isDone() {
    return done;
  }

  /** Answers a request of SASL, and any that may not run yet. False for the others. */
  boolean answer(MemcachedRequest request, Output out) {
    if (request.isBinary()) {
      return answerBinary(request, out);
    }
    if (done || request.command() == MemcachedCommand.QUIT) {
      return false;
    }
    out.writeLine(request.command() == MemcachedCommand.SET ? logInByText(request) : NEEDED);
    return true;
  }

  private String logInByText(MemcachedRequest request) {
    int end = request.valueOffset + request.valueLength;
    int space = indexOf(' ', request.bytes(), request.valueOffset, end);
    if (space == end) {
      return "CLIENT_ERROR bad authentication token format";
    }
    return logIn(request.bytes(), request.valueOffset, space, end)
        ? "STORED"
        : "CLIENT_ERROR authentication failure";
  }

  private boolean answerBinary(MemcachedRequest request, Output out) {
    BinaryCommand command = BinaryCommand.of(request.bytes()[request.start() + Binary.OPCODE_AT]);
    boolean isSasl = command != null && command.isSasl();
    if (!isSasl && (done || command == BinaryCommand.VERSION)) {
      return false;
    }
    BinaryReplies replies = new BinaryReplies().to(request);
    if (wanted == null) {
      replies.writeError(BinaryParser.UNKNOWN, out);
    } else if (command == BinaryCommand.SASL_MECHANISMS) {
      replies.writeFigure("", PLAIN, out);
    } else if (command == BinaryCommand.SASL_AUTH
        && request.is(1, PLAIN)
        && logInByPlain(request)) {
      replies.writeFigure("", "Authenticated", out);
    } else {
      replies.writeAuthFailure(out);
    }
    return true;
  }

  /** The value is whom to act as, the user and the password, with zero bytes between them. */
  private boolean logInByPlain(MemcachedRequest request) {
    int end = request.valueOffset + request.valueLength;
    int user = indexOf('\0', request.bytes(), request.valueOffset, end) + 1;
    int userEnd = indexOf('\0', request.bytes(), user, end);
    return userEnd < end && logIn(request.bytes(), user, userEnd, end);
  }

  private boolean logIn(byte[] bytes, int user, int userEnd, int end) {
    byte[] name = Arrays.copyOfRange(bytes, user, userEnd);
    byte[] password = Arrays.copyOfRange(bytes, userEnd + 1, end);
    boolean right = wanted != null && wanted.admit(Protocol.MEMCACHED, name, password);
    done |= right;
    return right;
  }

  private static int indexOf(char separator, byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] != separator) {
      at++;
    }
    return at;
  }
}
