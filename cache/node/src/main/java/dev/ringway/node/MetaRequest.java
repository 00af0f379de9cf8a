package dev.ringway.node;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.MemcachedCommand;
import dev.ringway.protocol.MemcachedRequest;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The key and flags of the last meta command that was read. Its errors are memcached's. */
final class MetaRequest {
  private static final String BAD_LINE = "CLIENT_ERROR bad command line format";
  private static final String BAD_TOKEN = "CLIENT_ERROR bad token in command line format";

  /** Flags with no token to check. P and L are hints for proxies, which a server ignores. */
  private static final String PLAIN_FLAGS = "bcfkqstuvPL";

  private static final int MAX_OPAQUE_BYTES = 32;
  private static final long MAX_CLIENT_FLAGS = 0xffffffffL;

  /** The key, if it came in base64. */
  byte[] decodedKey = {};

  int clientFlags;
  long expiry;
  long token;
  WriteMode mode = WriteMode.SET;

  // For ma alone.
  boolean countsUp;
  long amount;
  long firstCount;
  long firstExpiry;
  private boolean counts;

  private byte modeLetter;

  /** One bit for each letter. */
  private long given;

  static int firstFlag(MemcachedRequest request) {
    return request.command() == MemcachedCommand.MS ? 3 : 2;
  }

  static char letter(MemcachedRequest request, int argument) {
    return (char) (request.bytes()[request.offset(argument)] & 0xff);
  }

  boolean has(char flag) {
    return (given & bit(flag)) != 0;
  }

  /** Returns the error line if the request cannot run. */
  @Nullable String read(MemcachedRequest request) {
    given = 0;
    clientFlags = 0;
    expiry = 0;
    counts = request.command() == MemcachedCommand.MA;
    countsUp = true;
    amount = 1;
    firstCount = 0;
    mode = WriteMode.SET;
    if (request.length(1) > MemcachedRequest.MAX_KEY_BYTES) {
      return BAD_LINE;
    }
    String error = null;
    for (int at = firstFlag(request); at < request.arguments() && error == null; at++) {
      error = readFlag(request, at);
    }
    if (error == null && has('b')) {
      error = decodeKey(request);
    }
    if (error != null && (counts || request.command() == MemcachedCommand.MD)) {
      return "CLIENT_ERROR invalid or duplicate flag";
    }
    if (error == null && has('M')) {
      error = counts ? readDirection() : readMode();
    }
    return error != null ? error : checkOpaque(request);
  }

  private @Nullable String readFlag(MemcachedRequest request, int argument) {
    char flag = letter(request, argument);
    if (flag < 'A' || flag > 'z' || (!counts && "DJN".indexOf(flag) >= 0)) {
      return "CLIENT_ERROR invalid flag";
    }
    if (has(flag)) {
      return "CLIENT_ERROR duplicate flag";
    }
    given |= bit(flag);
    try {
      return readToken(
          flag, request.bytes(), request.offset(argument) + 1, request.length(argument) - 1);
    } catch (Decimals.NotANumber notANumber) {
      return flag == 'F' ? BAD_LINE : BAD_TOKEN;
    }
  }

  private @Nullable String readToken(char flag, byte[] bytes, int offset, int length) {
    switch (flag) {
      case 'T' -> expiry = Decimals.parseSigned(bytes, offset, length);
      case 'C' -> token = Decimals.parseUnsigned(bytes, offset, length);
      case 'D' -> amount = Decimals.parseUnsigned(bytes, offset, length);
      case 'J' -> firstCount = Decimals.parseUnsigned(bytes, offset, length);
      case 'N' -> firstExpiry = Decimals.parseSigned(bytes, offset, length);
      case 'F' -> {
        long flags = Decimals.parseUnsigned(bytes, offset, length);
        clientFlags = (int) flags;
        return Long.compareUnsigned(flags, MAX_CLIENT_FLAGS) > 0 ? BAD_LINE : null;
      }
      case 'M' -> {
        modeLetter = bytes[offset];
        return length == 1 ? null : "CLIENT_ERROR incorrect length for M token";
      }
      default -> {
        return flag == 'O' || PLAIN_FLAGS.indexOf(flag) >= 0 ? null : "CLIENT_ERROR invalid flag";
      }
    }
    return null;
  }

  private @Nullable String readDirection() {
    countsUp = modeLetter == 'I' || modeLetter == '+';
    boolean countsDown = modeLetter == 'D' || modeLetter == '-';
    return countsUp || countsDown ? null : "CLIENT_ERROR invalid mode for ma M token";
  }

  private @Nullable String readMode() {
    switch (modeLetter) {
      case 'S' -> mode = WriteMode.SET;
      case 'E' -> mode = WriteMode.ADD;
      case 'R' -> mode = WriteMode.REPLACE;
      case 'A' -> mode = WriteMode.APPEND;
      case 'P' -> mode = WriteMode.PREPEND;
      default -> {
        return "CLIENT_ERROR invalid mode for ms M token";
      }
    }
    return null;
  }

  private @Nullable String decodeKey(MemcachedRequest request) {
    try {
      decodedKey = Base64.getDecoder().decode(request.copyOf(1));
      if (request.length(1) % 4 == 0) {
        return null;
      }
    } catch (IllegalArgumentException notBase64) {
      // Refused below, like one without its padding.
    }
    return "CLIENT_ERROR error decoding key";
  }

  private static @Nullable String checkOpaque(MemcachedRequest request) {
    for (int at = firstFlag(request); at < request.arguments(); at++) {
      if (letter(request, at) == 'O' && request.length(at) > MAX_OPAQUE_BYTES) {
        return "CLIENT_ERROR opaque token too long";
      }
    }
    return null;
  }

  private static long bit(char flag) {
    return 1L << (flag - 'A');
  }
}
