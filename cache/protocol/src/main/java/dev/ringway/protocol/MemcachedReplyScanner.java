package dev.ringway.protocol;

/**
 * A memcached reply is any number of values or figures and then one other line, or one meta value.
 */
final class MemcachedReplyScanner implements ReplyScanner {
  private static final int MAX_LINE_BYTES = 8192;
  private static final int INCOMPLETE = -1;

  /** How much of an incomplete reply is whole values. */
  private int progress;

  @Override
  public boolean scan(byte[] bytes, int from, int to, Reply reply) {
    if (progress == 0) {
      reply.begin(0);
    }
    int at = from + progress;
    while (true) {
      int newline = Bytes.indexOfNewline(bytes, at, to);
      if (newline - at > MAX_LINE_BYTES) {
        throw new Malformed(Protocol.MEMCACHED);
      }
      boolean isLast = false;
      int end;
      if (newline == to) {
        end = INCOMPLETE;
      } else if (isValueLine(bytes, at, newline)) {
        int flags = afterSpace(bytes, at + Memcached.VALUE.length, newline);
        end = endOfBlock(bytes, afterSpace(bytes, flags, newline), newline, to);
      } else if (isMetaValueLine(bytes, at, newline)) {
        isLast = true;
        end = endOfBlock(bytes, at + "VA ".length(), newline, to);
      } else {
        isLast = !isFigureLine(bytes, at, newline);
        end = newline + 1;
      }
      if (end == INCOMPLETE) {
        progress = at - from;
        return false;
      }
      if (isLast) {
        progress = 0;
        reply.complete(bytes, from, end, isError(bytes, at, newline));
        return true;
      }
      reply.endElement(end - from);
      at = end;
    }
  }

  /** The line is {@code VALUE key flags length [token]}. */
  private static boolean isValueLine(byte[] bytes, int line, int newline) {
    return bytes[line] == 'V' && newline - line > Memcached.VALUE.length && bytes[line + 2] == 'L';
  }

  /** The line is {@code VA length [flags]}. */
  private static boolean isMetaValueLine(byte[] bytes, int line, int newline) {
    return bytes[line] == 'V' && newline - line > "VA ".length() && bytes[line + 2] == ' ';
  }

  /** The line is {@code STAT name figure}. */
  private static boolean isFigureLine(byte[] bytes, int line, int newline) {
    return bytes[line] == 'S' && newline - line > "STAT ".length() && bytes[line + 2] == 'A';
  }

  /** Finds the end of the bytes after a line, which gives their length at {@code digits}. */
  private static int endOfBlock(byte[] bytes, int digits, int newline, int to) {
    long length = 0;
    int at = digits;
    for (; bytes[at] >= '0' && bytes[at] <= '9' && length <= Integer.MAX_VALUE; at++) {
      length = length * 10 + bytes[at] - '0';
    }
    long end = newline + 1 + length + 2;
    if (at == digits || (end <= to && !Bytes.isCrlf(bytes, (int) end - 2))) {
      throw new Malformed(Protocol.MEMCACHED);
    }
    return end <= to ? (int) end : INCOMPLETE;
  }

  private static int afterSpace(byte[] bytes, int from, int newline) {
    int at = Bytes.indexOfBlank(bytes, from, newline);
    while (at < newline && bytes[at] != ' ') {
      at = Bytes.indexOfBlank(bytes, at + 1, newline);
    }
    return Math.min(at + 1, newline);
  }

  /** Tells ERROR, CLIENT_ERROR and SERVER_ERROR from the other last lines. */
  private static boolean isError(byte[] bytes, int line, int newline) {
    byte first = bytes[line];
    if (line == newline || first < '0' || first > 'Z') {
      throw new Malformed(Protocol.MEMCACHED);
    }
    byte second = bytes[line + 1];
    return first == 'C' || (first == 'E' && second == 'R') || (first == 'S' && second == 'E');
  }
}
