package dev.ringway.benchmarks.load;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** The bytes of one batch of requests, on their way to a server. */
final class Output {
  static final byte[] CRLF = ascii("\r\n");

  private final byte[] bytes;
  private final ByteBuffer unsent;
  private int length;

  Output(int capacity) {
    bytes = new byte[capacity];
    unsent = ByteBuffer.wrap(bytes);
  }

  static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }

  void put(byte[] source) {
    put(source, 0, source.length);
  }

  void put(byte[] source, int from, int count) {
    System.arraycopy(source, from, bytes, length, count);
    length += count;
  }

  void putDigits(int number) {
    Digits.write(bytes, length, number);
    length += Digits.BYTES;
  }

  /** Sends what the channel takes, and returns whether that was all. */
  boolean sendTo(WritableByteChannel channel) throws IOException {
    channel.write(unsent.limit(length));
    if (unsent.hasRemaining()) {
      return false;
    }
    unsent.clear();
    length = 0;
    return true;
  }
}
