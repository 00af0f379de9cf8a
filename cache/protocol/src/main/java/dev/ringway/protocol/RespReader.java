package dev.ringway.protocol;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the values of a whole RESP2 reply, one after another and in place. */
public final class RespReader {
  private final byte[] bytes;
  private final int end;
  private int at;
  private int offset;
  private int length;

  public RespReader(Reply reply) {
    bytes = reply.bytes();
    at = reply.start();
    end = at + reply.length();
  }

  /** Reads the head of an array, and returns how many elements follow. */
  public int array() {
    return (int) number('*');
  }

  /** Moves on to a bulk string, for {@link #offset} and {@link #length}; false if it is nil. */
  public boolean nextBulk() {
    length = (int) number('$');
    offset = at;
    at += length < 0 ? 0 : length + 2;
    return length >= 0;
  }

  /** Returns a copy of the next bulk string, or null for nil. */
  public byte @Nullable [] bulk() {
    return nextBulk() ? Arrays.copyOfRange(bytes, offset, offset + length) : null;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }

  private long number(char type) {
    if (at >= end || bytes[at] != type) {
      throw new ReplyScanner.Malformed(Protocol.RESP);
    }
    int digits = at + 1;
    at = Bytes.indexOfNewline(bytes, digits, end) + 1;
    return Decimals.parseSigned(bytes, digits, at - 2 - digits);
  }
}
