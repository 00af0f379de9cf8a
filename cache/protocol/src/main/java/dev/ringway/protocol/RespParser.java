package dev.ringway.protocol;

/** Reads RESP requests: arrays of bulk strings, and inline commands as typed by hand. */
final class RespParser implements RequestParser<RespRequest> {
  private static final String PROTOCOL_ERROR = "-ERR Protocol error: ";
  private static final int MAX_INLINE_BYTES = 64 * 1024;
  private static final int MAX_LENGTH_DIGITS = 10;
  private static final int INCOMPLETE = -1;
  private static final int MALFORMED = -2;

  /** How much of an incomplete request has been read, and how many arguments follow that. */
  private int progress;

  private int argumentsLeft;

  /** The number that {@link #readLength} found. */
  private long length;

  @Override
  public void rewind() {
    progress = 0;
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, RespRequest request) {
    request.begin(bytes, from);
    if (bytes[from] != '*') {
      return parseInline(bytes, from, to, request);
    }
    if (progress > 0) {
      // Only look for the end. The arguments are marked in one pass once they are all here.
      if (!readArguments(bytes, from + progress, to, argumentsLeft, request)) {
        return false;
      }
      request.begin(bytes, from);
    }
    int first = readLength(bytes, from + 1, to);
    if (first == INCOMPLETE) {
      return false;
    }
    if (first == MALFORMED || length > Request.MAX_ARGUMENTS) {
      request.refuseAndClose(
          PROTOCOL_ERROR + "invalid multibulk length; use 0 to " + Request.MAX_ARGUMENTS, to);
      return true;
    }
    if (!readArguments(bytes, first, to, (int) length, request)) {
      return false;
    }
    progress = 0;
    request.framed = true;
    if (!request.endsConnection()) {
      request.interpret();
    }
    return true;
  }

  private boolean readArguments(byte[] bytes, int from, int to, int count, RespRequest request) {
    int at = from;
    for (int left = count; left > 0; left--) {
      int value = at == to ? INCOMPLETE : bytes[at] == '$' ? readLength(bytes, at + 1, to) : 0;
      if (value > 0 && length <= to - value - 2 && Bytes.isCrlf(bytes, value + (int) length)) {
        request.addArgument(value, (int) length);
        at = value + (int) length + 2;
      } else if (value == INCOMPLETE
          || (value > 0 && length <= Request.MAX_VALUE_BYTES && length > to - value - 2)) {
        progress = at - request.start();
        argumentsLeft = left;
        return false;
      } else {
        request.refuseAndClose(PROTOCOL_ERROR + faultOfArgument(bytes[at], value), to);
        return true;
      }
    }
    request.endAt(at);
    return true;
  }

  private String faultOfArgument(byte type, int value) {
    if (type != '$') {
      return "expected '$', got '"
          + (char) (type & 0xff)
          + "'; send each argument as a bulk string";
    }
    return value == MALFORMED || length > Request.MAX_VALUE_BYTES
        ? "invalid bulk length; use 0 to " + Request.MAX_VALUE_BYTES
        : "a bulk string does not end in CRLF; check its length";
  }

  /** Reads digits and their CRLF into {@link #length}, and returns the index after them. */
  private int readLength(byte[] bytes, int from, int to) {
    long number = 0;
    int at = from;
    for (int digit; at < to && (digit = bytes[at] - '0') >= 0 && digit <= 9; at++) {
      number = number * 10 + digit;
    }
    int digits = at - from;
    // Redis hangs up on a leading zero, so one must never reach a shared connection.
    if (digits > MAX_LENGTH_DIGITS || (digits > 1 && bytes[from] == '0')) {
      return MALFORMED;
    }
    if (at + 2 > to) {
      return INCOMPLETE;
    }
    length = number;
    return digits > 0 && Bytes.isCrlf(bytes, at) ? at + 2 : MALFORMED;
  }

  private boolean parseInline(byte[] bytes, int from, int to, RespRequest request) {
    int limit = from + Math.min(to - from, MAX_INLINE_BYTES);
    int newline = Bytes.indexOfNewline(bytes, from + progress, limit);
    if (newline == limit) {
      progress = limit - from;
      if (progress < MAX_INLINE_BYTES) {
        return false;
      }
      request.refuseAndClose(PROTOCOL_ERROR + "too big inline request; send it as an array", to);
      return true;
    }
    progress = 0;
    request.framed = false;
    if (!InlineCommand.split(bytes, from, newline, request)) {
      request.refuseAndClose(PROTOCOL_ERROR + "unbalanced quotes in request", to);
    } else if (request.arguments() > 0 && (request.is(0, "POST") || request.is(0, "HOST:"))) {
      // A web page can make a browser send this, with commands in the body.
      request.refuseAndClose(PROTOCOL_ERROR + "this port speaks RESP, not HTTP", to);
    } else {
      request.endAt(newline + 1);
      request.interpret();
    }
    return true;
  }
}
