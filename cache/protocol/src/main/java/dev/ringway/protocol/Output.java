package dev.ringway.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Bytes on their way to a socket: a growing array that one thread fills and reuses. */
public final class Output {
  private static final int FIRST_BYTES = 512;
  private static final int KEPT_BYTES = 4 << 20;
  private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

  private byte[] bytes = new byte[FIRST_BYTES];
  private int size;

  /** The array behind this output. Any write may replace it. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public int capacity() {
    return bytes.length;
  }

  /** Empties the output, and lets go of an array that a rare large message has grown. */
  public void clear() {
    size = 0;
    if (bytes.length > KEPT_BYTES) {
      bytes = new byte[FIRST_BYTES];
    }
  }

  /** Takes back what was written since the output had this size. */
  public void truncate(int earlierSize) {
    size = earlierSize;
  }

  /** Appends {@code length} bytes for the caller to fill in, and returns where they start. */
  public int reserve(int length) {
    int start = size;
    if (length > bytes.length - start) {
      int needed = Math.addExact(start, length);
      bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(needed + 64L, 2L * start)));
    }
    size = start + length;
    return start;
  }

  public void write(char ascii) {
    int at = reserve(1);
    bytes[at] = (byte) ascii;
  }

  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  public void write(byte[] source, int offset, int length) {
    int at = reserve(length);
    System.arraycopy(source, offset, bytes, at, length);
  }

  public void write(String text) {
    write(text.getBytes(UTF_8));
  }

  /** Writes all of a message or, if that fails, none: half of one would swallow the next. */
  public void writeWhole(Message message) {
    int before = size;
    try {
      message.writeTo(this);
    } catch (RuntimeException | OutOfMemoryError fault) {
      size = before;
      throw fault;
    }
  }

  public void endLine() {
    int at = reserve(2);
    Bytes.putCrlf(bytes, at);
  }

  /** Writes text as exactly one line, whatever it holds. */
  public void writeLine(String text) {
    write(text.replace('\r', ' ').replace('\n', ' '));
    endLine();
  }

  public void writeDecimal(long number) {
    if (number < 0) {
      write('-');
    }
    writeUnsigned(number < 0 ? -number : number);
  }

  public void writeUnsigned(long number) {
    if (number < 0) {
      writeUnsigned(Long.divideUnsigned(number, 10));
      writeUnsigned(Long.remainderUnsigned(number, 10));
      return;
    }
    int digits = Decimals.digitsOf(number);
    int at = reserve(digits);
    Decimals.put(number, bytes, at, digits);
  }
}
