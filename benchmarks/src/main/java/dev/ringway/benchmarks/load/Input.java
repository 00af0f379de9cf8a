package dev.ringway.benchmarks.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.Arrays;

/**
 * Bytes from a server. A request allows only one or two replies, all known in advance, so they are
 * compared and not parsed.
 */
final class Input {
  private static final int QUOTED_BYTES = 100;
  private static final byte[] RESP_ERROR = Output.ascii("-");
  private static final byte[] TEXT_ERROR = Output.ascii("SERVER_ERROR");

  private final byte[] bytes;
  private final ByteBuffer room;
  private int position;
  private int end;

  Input(int capacity) {
    bytes = new byte[capacity];
    room = ByteBuffer.wrap(bytes);
  }

  void receiveFrom(ReadableByteChannel channel) throws IOException {
    room.limit(end).position(position).compact();
    position = 0;
    try {
      if (channel.read(room) < 0) {
        throw new EOFException("the server closed a connection");
      }
    } finally {
      end = room.position();
    }
  }

  boolean has(int count) {
    return end - position >= count;
  }

  /** Consumes these bytes if they come next. */
  boolean take(byte[] expected) {
    return take(expected, 0, expected.length);
  }

  boolean take(byte[] expected, int from, int count) {
    if (!has(count)
        || !Arrays.equals(bytes, position, position + count, expected, from, from + count)) {
      return false;
    }
    position += count;
    return true;
  }

  /** Consumes these bytes, which must come next. */
  void expect(byte[] expected) {
    if (!take(expected)) {
      throw unexpected();
    }
  }

  /** Consumes these bytes, which must come next, or returns false if some have yet to arrive. */
  boolean await(byte[] expected) {
    return await(expected, 0);
  }

  /**
   * Consumes the header once it and the given number of bytes after it have arrived, else returns
   * false. Anything else that ends a line is a bad reply.
   */
  boolean await(byte[] header, int following) {
    int start = position;
    if (!take(header)) {
      if (hasWholeLine()) {
        throw unexpected();
      }
      return false;
    }
    if (!has(following)) {
      position = start;
      return false;
    }
    return true;
  }

  /** Consumes an error reply, if a whole one comes next. */
  boolean takeError() {
    if (!hasWholeLine() || !(take(RESP_ERROR) || take(TEXT_ERROR))) {
      return false;
    }
    while (bytes[position] != '\n') {
      position++;
    }
    position++;
    return true;
  }

  /** Returns a copy of the next bytes, which must have arrived. */
  byte[] peek(int count) {
    return Arrays.copyOfRange(bytes, position, position + count);
  }

  boolean startsWith(byte[] expected) {
    return has(expected.length)
        && Arrays.equals(bytes, position, position + expected.length, expected, 0, expected.length);
  }

  void skip(int count) {
    position += count;
  }

  int takeDigits() {
    int number = Digits.read(bytes, position);
    position += Digits.BYTES;
    return number;
  }

  BadReplyException unexpected() {
    String text = new String(bytes, position, Math.min(end - position, QUOTED_BYTES), ISO_8859_1);
    String firstLine = text.lines().findFirst().orElse("").replaceAll("\\P{Print}", "?");
    return new BadReplyException("unexpected reply '" + firstLine + "'");
  }

  private boolean hasWholeLine() {
    for (int i = position; i < end; i++) {
      if (bytes[i] == '\n') {
        return true;
      }
    }
    return false;
  }
}
