package dev.ringway.protocol;

/**
 * Scans RESP2 and RESP3. It counts the values still owed instead of recursing, so nesting has no
 * limit.
 */
final class RespReplyScanner implements ReplyScanner {
  private static final int INCOMPLETE = -1;

  /** How much of an incomplete reply has been scanned; 0 until its first line is whole. */
  private int progress;

  /** Elements of the outermost array that are not whole yet. */
  private long elementsLeft;

  /** Values that the current element still lacks. */
  private long valuesLeft;

  /** The number on the line just read: a string's length, or an array's elements; -1 for nil. */
  private long count;

  @Override
  public boolean scan(byte[] bytes, int from, int to, Reply reply) {
    int at = from + progress;
    if (progress == 0) {
      at = skipValue(bytes, from, to);
      if (at == INCOMPLETE) {
        return false;
      }
      reply.begin(at - from);
      elementsLeft = membersOf(bytes[from]);
      valuesLeft = 1;
    }
    while (elementsLeft > 0) {
      int next = at == to ? INCOMPLETE : skipValue(bytes, at, to);
      if (next == INCOMPLETE) {
        progress = at - from;
        return false;
      }
      valuesLeft += membersOf(bytes[at]) - 1;
      at = next;
      if (valuesLeft == 0) {
        reply.endElement(at - from);
        elementsLeft--;
        valuesLeft = 1;
      }
    }
    progress = 0;
    reply.complete(bytes, from, at, bytes[from] == '-' || bytes[from] == '!');
    return true;
  }

  private long membersOf(byte type) {
    return switch (type) {
      case '*', '~', '>' -> Math.max(count, 0);
      case '%' -> 2 * count;
      // Attributes stand before the value that they describe.
      case '|' -> 2 * count + 1;
      default -> 0;
    };
  }

  /** Returns the index after a simple value, or after the head of an aggregate. */
  private int skipValue(byte[] bytes, int at, int to) {
    return switch (bytes[at]) {
      case '$', '=', '!' -> skipString(bytes, at, to);
      case '*', '~', '>', '%', '|' -> readCount(bytes, at + 1, to);
      case '+', ':', '-', '_', ',', '#', '(' -> {
        int newline = Bytes.indexOfNewline(bytes, at, to);
        yield newline == to ? INCOMPLETE : newline + 1;
      }
      default -> throw new Malformed(Protocol.RESP);
    };
  }

  private int skipString(byte[] bytes, int at, int to) {
    int next = readCount(bytes, at + 1, to);
    if (next == INCOMPLETE || count < 0) {
      return next;
    }
    return count + 2 <= to - next ? next + (int) count + 2 : INCOMPLETE;
  }

  private int readCount(byte[] bytes, int from, int to) {
    boolean nil = from < to && bytes[from] == '-';
    long number = 0;
    for (int at = nil ? from + 1 : from; at < to - 1; at++) {
      int digit = bytes[at] - '0';
      if (Bytes.isCrlf(bytes, at)) {
        count = nil ? -1 : number;
        return at + 2;
      }
      if (digit < 0 || digit > 9 || number > Integer.MAX_VALUE) {
        throw new Malformed(Protocol.RESP);
      }
      number = number * 10 + digit;
    }
    return INCOMPLETE;
  }
}
