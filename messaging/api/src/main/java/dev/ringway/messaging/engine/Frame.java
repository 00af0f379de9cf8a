package dev.ringway.messaging.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;

/**
 * The start of everything that Ringway stores on a broker: {@code RW}, the format's version, and a
 * letter for what follows. Numbers are big-endian, and a text is its length in two bytes and UTF-8.
 */
enum Frame {
  MESSAGE('M'),
  /** A subscription's name, then a message that the topic's other subscriptions skip. */
  REPLAY('R'),
  DEAD_LETTER('D'),
  CRASH_NOTE('C');

  private static final short MAGIC = 'R' << 8 | 'W';
  private static final byte VERSION = 1;
  private static final int HEADER_BYTES = 4;

  private final byte letter;

  Frame(char letter) {
    this.letter = (byte) letter;
  }

  /** Returns the header, the numbers, the texts and the rest, in that order. */
  byte[] write(long[] numbers, List<String> texts, byte[] rest) {
    byte[][] encoded = new byte[texts.size()][];
    int size = HEADER_BYTES + numbers.length * Long.BYTES + rest.length;
    for (int i = 0; i < encoded.length; i++) {
      encoded[i] = texts.get(i).getBytes(UTF_8);
      size += Character.BYTES + encoded[i].length;
    }
    ByteBuffer out = ByteBuffer.allocate(size).putShort(MAGIC).put(VERSION).put(letter);
    for (long number : numbers) {
      out.putLong(number);
    }
    for (byte[] text : encoded) {
      out.putChar((char) text.length).put(text);
    }
    return out.put(rest).array();
  }

  boolean starts(byte[] bytes) {
    return hasMagic(bytes) && bytes[2] == VERSION && bytes[3] == letter;
  }

  /**
   * Reads what follows the header.
   *
   * @throws IllegalArgumentException if the bytes are something else
   */
  <T> T read(byte[] bytes, Function<ByteBuffer, T> reader) {
    if (!starts(bytes)) {
      throw new IllegalArgumentException(
          hasMagic(bytes) && bytes[2] > VERSION
              ? "it has format version %s, which needs a newer Ringway".formatted(bytes[2])
              : "it is not in Ringway's format");
    }
    try {
      return reader.apply(ByteBuffer.wrap(bytes).position(HEADER_BYTES));
    } catch (BufferUnderflowException cut) {
      throw new IllegalArgumentException("it is cut short", cut);
    }
  }

  static String text(ByteBuffer in) {
    byte[] text = new byte[in.getChar()];
    in.get(text);
    return new String(text, UTF_8);
  }

  static byte[] rest(ByteBuffer in) {
    byte[] rest = new byte[in.remaining()];
    in.get(rest);
    return rest;
  }

  private static boolean hasMagic(byte[] bytes) {
    return bytes.length >= HEADER_BYTES && (bytes[0] << 8 | bytes[1]) == MAGIC;
  }
}
