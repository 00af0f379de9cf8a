package dev.ringway.protocol;

/** A memcached reply is any number of values and then one other line. */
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
      if (newline < to && !isValueLine(bytes, at, newline)) {
        progress = 0;
        reply.complete(bytes, from, newline + 1, isError(bytes, at, newline));
        return true;
      }
      int end = newline == to ? INCOMPLETE : endOfValue(bytes, at, newline, to);
      if (end == INCOMPLETE) {
        progress = at - from;
        return false;
      }
      reply.endElement(end - from);
      at = end;
    }
  }

  private static boolean isValueLine(byte[] bytes, int line, int newline) {
    return bytes[line] == 'V' && newline - line > Memcached.VALUE.length && bytes[line + 1] == 'A';
  }

  /** The line is {@code VALUE key flags length [token]}. */
  private static int endOfValue(byte[] bytes, int line, int newline, int to) {
    int flags = afterSpace(bytes, line + Memcached.VALUE.length, newline);
    int digits = afterSpace(bytes, flags, newline);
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
