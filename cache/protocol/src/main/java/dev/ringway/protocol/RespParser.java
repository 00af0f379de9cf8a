package dev.ringway.protocol;

/** Reads RESP requests: arrays of bulk strings, and inline commands as typed by hand. */
final class RespParser implements RequestParser<RespRequest> {
  private static final String PROTOCOL_ERROR = "-ERR Protocol error: ";
  private static final int MAX_INLINE_BYTES = 64 * 1024;
  private static final int MAX_LENGTH_DIGITS = 10;
  private static final int INCOMPLETE = -1;
  private static final int MALFORMED = -2;

  private final RespVocabulary vocabulary;
  private final int maxValueBytes;
  private final int longestArgument;

  /** How much of an incomplete request has been read, and how many arguments follow that. */
  private int progress;

  private int argumentsLeft;

  /** The number that {@link #readLength} found. */
  private long length;

  private int argumentsToSkip;

  RespParser(int maxValueBytes) {
    this(maxValueBytes, RespVocabulary.WHOLE_TABLE);
  }

  RespParser(int maxValueBytes, RespVocabulary vocabulary) {
    this.vocabulary = vocabulary;
    this.maxValueBytes = maxValueBytes;
    longestArgument = Math.max(maxValueBytes + Resp.DUMP_ALLOWANCE_BYTES, MAX_INLINE_BYTES);
  }

  @Override
  public void rewindTo(RespRequest lastUsed) {
    progress = 0;
    argumentsToSkip = lastUsed.argumentsToSkip;
  }

  @Override
  public boolean parse(byte[] bytes, int from, int to, RespRequest request) {
    request.begin(bytes, from);
    request.argumentsToSkip = 0;
    boolean whole;
    if (argumentsToSkip > 0) {
      whole = skipArgument(bytes, from, to, request);
    } else if (bytes[from] == '*') {
      whole = parseArray(bytes, from, to, request);
    } else {
      whole = parseInline(bytes, from, to, request);
    }
    if (whole) {
      rewindTo(request);
    }
    return whole;
  }

  private boolean parseArray(byte[] bytes, int from, int to, RespRequest request) {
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
    request.framed = true;
    if (request.refusal() == null) {
      request.interpret(vocabulary);
    }
    return true;
  }

  /** Returns false if they have not all arrived. */
  private boolean readArguments(byte[] bytes, int from, int to, int count, RespRequest request) {
    int at = from;
    for (int left = count; left > 0; left--) {
      int content = readBulkHead(bytes, at, to, request);
      if (content == MALFORMED) {
        return true;
      }
      if (content != INCOMPLETE && length > longestArgument) {
        request.addArgument(content, 0);
        skipBulk(content, left - 1, Resp.tooLarge(maxValueBytes), request);
        return true;
      }
      if (content == INCOMPLETE || length + 2 > to - content) {
        progress = at - request.start();
        argumentsLeft = left;
        return false;
      }
      at = content + (int) length + 2;
      if (!Bytes.isCrlf(bytes, at - 2)) {
        request.refuseAndClose(PROTOCOL_ERROR + "a bulk string does not end in CRLF", to);
        return true;
      }
      request.addArgument(content, (int) length);
    }
    request.endAt(at);
    return true;
  }

  /** Returns where the content begins. If the head is malformed, it also refuses the request. */
  private int readBulkHead(byte[] bytes, int at, int to, RespRequest request) {
    if (at == to) {
      return INCOMPLETE;
    }
    if (bytes[at] != '$') {
      request.refuseAndClose(PROTOCOL_ERROR + "expected '$'; send arguments as bulk strings", to);
      return MALFORMED;
    }
    int content = readLength(bytes, at + 1, to);
    if (content == MALFORMED || (content != INCOMPLETE && length > Request.MAX_VALUE_BYTES)) {
      request.refuseAndClose(
          PROTOCOL_ERROR + "invalid bulk length; use 0 to " + Request.MAX_VALUE_BYTES, to);
      return MALFORMED;
    }
    return content;
  }

  /** Passes over one more argument of a refused request, as a request that gets no reply. */
  private boolean skipArgument(byte[] bytes, int from, int to, RespRequest request) {
    int content = readBulkHead(bytes, from, to, request);
    if (content >= 0) {
      skipBulk(content, argumentsToSkip - 1, "", request);
    }
    return content != INCOMPLETE;
  }

  /** Ends the request after this bulk string, which is thus discarded as it arrives. */
  private void skipBulk(int content, int following, String refusal, RespRequest request) {
    request.refuse(refusal);
    request.endAt(content + (int) length + 2);
    request.argumentsToSkip = following;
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
    request.framed = false;
    if (!InlineCommand.split(bytes, from, newline, request)) {
      request.refuseAndClose(PROTOCOL_ERROR + "unbalanced quotes in request", to);
    } else if (request.arguments() > 0 && (request.is(0, "POST") || request.is(0, "HOST:"))) {
      // A web page can make a browser send this, with commands in the body.
      request.refuseAndClose(PROTOCOL_ERROR + "this port speaks RESP, not HTTP", to);
    } else {
      request.endAt(newline + 1);
      request.interpret(vocabulary);
    }
    return true;
  }
}
