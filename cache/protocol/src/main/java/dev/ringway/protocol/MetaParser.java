package dev.ringway.protocol;

import static dev.ringway.protocol.MemcachedCommand.MA;
import static dev.ringway.protocol.MemcachedCommand.MD;
import static dev.ringway.protocol.MemcachedCommand.ME;
import static dev.ringway.protocol.MemcachedCommand.MG;
import static dev.ringway.protocol.MemcachedCommand.MS;

import org.jspecify.annotations.Nullable;

/** Reads the key and the flags of a meta command whose words are marked. Errors are memcached's. */
final class MetaParser {
  private static final String BAD_LINE = "CLIENT_ERROR bad command line format";
  private static final String INVALID_FLAG = "CLIENT_ERROR invalid flag";

  /** Flags with no token to read. P and L are hints for proxies, which a server ignores. */
  private static final long PLAIN_FLAGS = MetaFlags.bits("bcfhklqstuvxIOPL");

  /** memcached refuses more, and then takes the value of an {@code ms} for a command. */
  private static final int MAX_WORDS = 19;

  /** memcached hangs up on a line that passes 1 KiB, and a router may widen two tokens. */
  private static final int MAX_LINE_BYTES = 960;

  private static final int MAX_OPAQUE_BYTES = 32;

  private MetaParser() {}

  /** A refusal that the request has already, for its value, stands unless the line is bad too. */
  static void read(MemcachedRequest request) {
    String error = readLine(request);
    if (error != null) {
      request.refuse(error);
      request.meta.clear();
      request.isTooLarge = false;
      return;
    }
    MetaFlags meta = request.meta;
    request.setKeys(1, request.refusal() == null ? 1 : 0, 1);
    request.tidy &= !meta.has('q') && !meta.has('b');
    request.needsRewording = meta.has('q') || meta.has('k') || meta.has('O');
  }

  private static @Nullable String readLine(MemcachedRequest request) {
    MemcachedCommand command = request.command;
    request.meta.clear();
    if (request.length(1) > MemcachedRequest.MAX_KEY_BYTES
        || request.arguments() < request.firstFlag()) {
      return BAD_LINE;
    }
    if (command == ME) {
      keepOnlyTheKey(request);
    }
    int last = request.arguments() - 1;
    if (last >= MAX_WORDS
        || request.offset(last) + request.length(last) - request.start() > MAX_LINE_BYTES) {
      return "CLIENT_ERROR options flags " + (command == MG ? "are too long" : "too long");
    }
    String error = null;
    for (int at = request.firstFlag(); at <= last && error == null; at++) {
      error = readFlag(request, at);
    }
    if (error == null && request.meta.has('b')) {
      error = decodeKey(request);
    }
    if (error != null) {
      return command == MA || command == MD ? "CLIENT_ERROR invalid or duplicate flag" : error;
    }
    return checkModeAndOpaque(request);
  }

  private static void keepOnlyTheKey(MemcachedRequest request) {
    boolean isBase64 = request.arguments() > 2 && request.quote(2).equals("b");
    while (request.arguments() > (isBase64 ? 3 : 2)) {
      request.dropLastArgument();
      request.tidy = false;
    }
  }

  private static @Nullable String readFlag(MemcachedRequest request, int argument) {
    char flag = request.letter(argument);
    if (flag < 'A' || flag > 'z') {
      return INVALID_FLAG;
    }
    MetaFlags meta = request.meta;
    if (meta.has(flag)) {
      return "CLIENT_ERROR duplicate flag";
    }
    meta.add(flag);
    if ((PLAIN_FLAGS & MetaFlags.bit(flag)) != 0) {
      return null;
    }
    try {
      return readToken(
          meta, flag, request.bytes(), request.offset(argument) + 1, request.length(argument) - 1);
    } catch (Decimals.NotANumber notANumber) {
      return switch (flag) {
        case 'F' -> BAD_LINE;
        case 'D' -> "CLIENT_ERROR invalid numeric delta value";
        case 'J' -> "CLIENT_ERROR invalid numeric initial value";
        default -> "CLIENT_ERROR bad token in command line format";
      };
    }
  }

  private static @Nullable String readToken(
      MetaFlags meta, char flag, byte[] bytes, int offset, int length) {
    switch (flag) {
      case 'T' -> meta.expiry = Decimals.parseSigned(bytes, offset, length);
      case 'N' -> meta.firstExpiry = Decimals.parseSigned(bytes, offset, length);
      case 'R' -> meta.recacheExpiry = Decimals.parseSigned(bytes, offset, length);
      case 'C' -> meta.token = Decimals.parseUnsigned(bytes, offset, length);
      case 'E' -> meta.newToken = Decimals.parseUnsigned(bytes, offset, length);
      case 'D' -> meta.amount = Decimals.parseUnsigned(bytes, offset, length);
      case 'J' -> meta.firstCount = Decimals.parseUnsigned(bytes, offset, length);
      case 'F' -> {
        long flags = Decimals.parseUnsigned(bytes, offset, length);
        meta.clientFlags = (int) flags;
        return flags >>> Integer.SIZE != 0 ? BAD_LINE : null;
      }
      case 'M' -> {
        meta.mode = (char) bytes[offset];
        return length == 1 ? null : "CLIENT_ERROR incorrect length for M token";
      }
      default -> {
        return INVALID_FLAG;
      }
    }
    return null;
  }

  /** The input stays as it came, since a request that must wait is parsed again. */
  private static @Nullable String decodeKey(MemcachedRequest request) {
    byte[] key = MetaKeys.decode(request.copyOf(1));
    if (key.length == 0) {
      return request.command == ME ? BAD_LINE : "CLIENT_ERROR error decoding key";
    }
    if (request.command == ME && MetaKeys.needsBase64(key, 0, key.length)) {
      // memcached may answer with the raw key, which would shift the replies on a shared link.
      return "CLIENT_ERROR me cannot show a key with a space, a newline or a zero byte; use mg";
    }
    int end = request.isTooLarge ? request.valueOffset : request.end();
    request.replaceInCopy(1, key, end - request.start());
    request.valueOffset -= request.start();
    return null;
  }

  private static @Nullable String checkModeAndOpaque(MemcachedRequest request) {
    MetaFlags meta = request.meta;
    if (meta.has('M') && request.command == MS && "SERAP".indexOf(meta.mode) < 0) {
      return "CLIENT_ERROR invalid mode for ms M token";
    }
    if (meta.has('M') && request.command == MA && "I+D-".indexOf(meta.mode) < 0) {
      return "CLIENT_ERROR invalid mode for ma M token";
    }
    for (int at = request.firstFlag(); meta.has('O') && at < request.arguments(); at++) {
      if (request.letter(at) == 'O' && request.length(at) > MAX_OPAQUE_BYTES) {
        return "CLIENT_ERROR opaque token too long";
      }
    }
    return null;
  }
}
