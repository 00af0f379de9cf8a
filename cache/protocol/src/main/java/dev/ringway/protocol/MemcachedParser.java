package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.Decimals.NotANumber;
import java.util.Arrays;

/**
 * Reads memcached's text protocol, or its binary one if the connection begins with that.
 *
 * <p>It accepts only what memcached answers with exactly one reply, because a router passes
 * accepted requests down connections that all its clients share. A refused request takes its value
 * with it whenever the value's length can be read, so that data is not mistaken for commands.
 */
final class MemcachedParser implements RequestParser<MemcachedRequest> {
  static final int MAX_LINE_BYTES = 2 * Request.MAX_ARGUMENTS;

  private static final String BAD_LINE = "CLIENT_ERROR bad command line format: ";
  private static final String ZERO_BYTE =
      BAD_LINE + "a key holds a zero byte; encode or hash such keys";
  private static final byte[] NOREPLY = "noreply".getBytes(US_ASCII);
  private static final long MAX_FLAGS = 0xffffffffL;

  private final int maxValueBytes;

  /** How much of an incomplete line is known to hold no newline. */
  private int searched;

  private boolean lineHasNul;
  private boolean isText;
  private boolean isBinary;

  MemcachedParser(int maxValueBytes) {
    this.maxValueBytes = maxValueBytes;
  }

  @Override
  public void rewindTo(MemcachedRequest lastUsed) {
    searched = 0;
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, MemcachedRequest request) {
    request.begin(bytes, from);
    request.noreply = false;
    request.valueLength = 0;
    request.isTooLarge = false;
    request.isBinary = !isText && choosesBinary(bytes[from]);
    request.needsRewording = request.isBinary;
    if (request.isBinary) {
      return BinaryParser.parse(request, to, maxValueBytes);
    }
    int limit = from + Math.min(to - from, MAX_LINE_BYTES);
    boolean mayEnd = searched == 0 || Bytes.indexOfNewline(bytes, from + searched, limit) < limit;
    if (mayEnd && splitLine(bytes, from, limit, request)) {
      searched = 0;
      return interpret(request, to);
    }
    searched = limit - from;
    if (searched < MAX_LINE_BYTES) {
      return false;
    }
    request.refuseAndClose(
        "CLIENT_ERROR line is longer than " + MAX_LINE_BYTES + " bytes; send fewer keys at once",
        to);
    return true;
  }

  private boolean choosesBinary(byte firstOfRequest) {
    isBinary |= firstOfRequest == Binary.REQUEST_MAGIC;
    isText = !isBinary;
    return isBinary;
  }

  /** Marks the words of the line; false if its end has not arrived. */
  private boolean splitLine(byte[] bytes, int from, int to, MemcachedRequest request) {
    boolean tidy = true;
    lineHasNul = false;
    int word = from;
    for (int at = Bytes.indexOfBlank(bytes, from, to);
        at < to;
        at = Bytes.indexOfBlank(bytes, at + 1, to)) {
      byte blank = bytes[at];
      boolean crlf = at + 1 < to && Bytes.isCrlf(bytes, at);
      if (blank != ' ' && blank != '\n' && !crlf) {
        lineHasNul |= blank == 0;
        continue;
      }
      if (at > word) {
        request.addArgument(word, at - word);
      } else {
        tidy = false;
      }
      if (blank != ' ') {
        request.tidy = tidy && crlf;
        request.endAt(crlf ? at + 2 : at + 1);
        return true;
      }
      word = at + 1;
    }
    return false;
  }

  private boolean interpret(MemcachedRequest request, int to) {
    MemcachedCommand command =
        request.arguments() == 0
            ? null
            : MemcachedCommand.named(request.bytes(), request.offset(0), request.length(0));
    if (command == null) {
      refuseUnknown(request, to);
      return true;
    }
    request.command = command;
    MemcachedCommand.Form form = command.form;
    if (form.takesNoreply) {
      takeNoreply(request);
    }
    int given = request.arguments() - 1;
    try {
      if (command.hasValue() && given >= command.lengthArgument() && !takeValue(request, to)) {
        return false;
      }
      if (given < form.least || given > form.most) {
        request.refuse("ERROR");
      } else if (command.isMeta()) {
        readMeta(request);
      } else if (request.refusal() == null) {
        readFields(request);
        checkKeys(request);
      }
    } catch (NotANumber notANumber) {
      request.refuse(badNumber(command));
    }
    return true;
  }

  private static void refuseUnknown(MemcachedRequest request, int to) {
    if (request.arguments() == 3 && request.quote(2).startsWith("HTTP/")) {
      // A web page can make a browser send this, with commands in the body.
      request.refuseAndClose("CLIENT_ERROR this port speaks memcached's protocol, not HTTP", to);
    } else {
      request.refuse("ERROR");
    }
  }

  private static void takeNoreply(MemcachedRequest request) {
    int last = request.arguments() - 1;
    int offset = request.offset(last);
    boolean isKey = last == 1 && request.routing() == Routing.ONE_SERVER;
    if (request.length(last) == NOREPLY.length
        && !isKey
        && Arrays.equals(
            request.bytes(), offset, offset + NOREPLY.length, NOREPLY, 0, NOREPLY.length)) {
      request.dropLastArgument();
      request.noreply = true;
      request.tidy = false;
    }
  }

  /** Extends the request over its value; false if that has not all arrived. */
  private boolean takeValue(MemcachedRequest request, int to) {
    int offset = request.end();
    long length = unsigned(request, request.command.lengthArgument());
    if (length < 0 || length > Integer.MAX_VALUE - 2L - offset) {
      request.refuseAndClose(Memcached.tooLarge(maxValueBytes), to);
      return true;
    }
    request.valueOffset = offset;
    request.valueLength = (int) length;
    request.endAt(offset + request.valueLength + 2);
    if (length > maxValueBytes) {
      request.isTooLarge = true;
      request.refuse(Memcached.tooLarge(maxValueBytes));
    } else if (request.end() > to) {
      return false;
    } else if (!Bytes.isCrlf(request.bytes(), request.end() - 2)) {
      request.refuse("CLIENT_ERROR bad data chunk: the value must be BYTES long and end in CRLF");
    }
    return true;
  }

  private void readMeta(MemcachedRequest request) {
    if (lineHasNul) {
      request.refuse(ZERO_BYTE);
      request.isTooLarge = false;
    } else if (!request.endsConnection()) {
      MetaParser.read(request);
    }
  }

  private static void readFields(MemcachedRequest request) {
    MemcachedCommand.Form form = request.command.form;
    int arguments = request.arguments();
    request.setKeys(1, 1, 1);
    switch (form) {
      case KEYS -> request.setKeys(1, arguments - 1, 1);
      case EXPIRY_KEYS -> {
        request.setKeys(2, arguments - 2, 1);
        request.expiry = signed(request, 1);
      }
      case ITEM, ITEM_TOKEN -> {
        long flags = unsigned(request, 2);
        request.flags = (int) flags;
        request.expiry = signed(request, 3);
        request.number = form == MemcachedCommand.Form.ITEM ? 0 : unsigned(request, 5);
        if (Long.compareUnsigned(flags, MAX_FLAGS) > 0) {
          request.refuse(BAD_LINE + "flags must fit in 32 bits");
        }
      }
      case KEY -> {
        // Old clients send a hold time, which must be 0.
        if (arguments == 3 && !request.is(2, "0")) {
          request.refuse(badNumber(request.command));
        }
      }
      case KEY_AMOUNT -> request.number = unsigned(request, 2);
      case KEY_EXPIRY -> request.expiry = signed(request, 2);
      case DELAY -> {
        request.setKeys(0, 0, 1);
        request.expiry = arguments == 2 ? signed(request, 1) : 0;
      }
      case TIME -> {
        request.setKeys(0, 0, 1);
        request.number = unsigned(request, 1);
      }
      case META, META_ITEM, LEVEL, ANYTHING -> request.setKeys(0, 0, 1);
    }
  }

  private void checkKeys(MemcachedRequest request) {
    if (lineHasNul) {
      request.refuse(ZERO_BYTE);
    }
    for (int key = 0; key < request.keys(); key++) {
      if (request.length(request.keyArgument(key)) > MemcachedRequest.MAX_KEY_BYTES) {
        request.refuse(BAD_LINE + "a key is longer than 250 bytes; shorten or hash it");
      }
    }
  }

  private static String badNumber(MemcachedCommand command) {
    return switch (command.form) {
      case KEY_AMOUNT -> "CLIENT_ERROR invalid numeric delta argument";
      case KEY_EXPIRY, EXPIRY_KEYS, DELAY -> "CLIENT_ERROR invalid exptime argument";
      default -> BAD_LINE + "use '" + command.usage() + "'";
    };
  }

  private static long unsigned(Request request, int argument) {
    return Decimals.parseUnsigned(
        request.bytes(), request.offset(argument), request.length(argument));
  }

  private static long signed(Request request, int argument) {
    return Decimals.parseSigned(
        request.bytes(), request.offset(argument), request.length(argument));
  }
}
