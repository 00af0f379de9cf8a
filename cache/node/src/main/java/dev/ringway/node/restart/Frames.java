package dev.ringway.node.restart;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * The outer layer of a snapshot, in big-endian numbers:
 *
 * <pre>
 * "RWYSNAP\n" | version 4 | frame ... | empty frame
 * frame: length 4 | payload | checksum 4
 * </pre>
 *
 * <p>The checksum is the CRC-32C of the checksum before (0 at first), the length and the payload.
 * So frames can be checked side by side, and none can be left out, moved or taken from another
 * file.
 */
final class Frames {
  static final int VERSION = 1;

  private static final byte[] MAGIC = "RWYSNAP\n".getBytes(US_ASCII);
  private static final int MOST_PAYLOAD_BYTES = 129 << 20;

  /** A channel reads through a buffer of each call's size, which its thread then keeps. */
  private static final int SLICE_BYTES = 1 << 20;

  private Frames() {}

  private static int checksum(int previous, byte[] payload, int length) {
    CRC32C crc = new CRC32C();
    crc.update(ByteBuffer.allocate(2 * Integer.BYTES).putInt(previous).putInt(length).flip());
    crc.update(payload, 0, length);
    return (int) crc.getValue();
  }

  /** For one thread. Throws {@link UncheckedIOException}. */
  static final class Writer {
    private final WritableByteChannel file;
    private int previous;

    Writer(WritableByteChannel file) {
      this.file = file;
      writeFully(ByteBuffer.wrap(MAGIC));
      writeInt(VERSION);
    }

    void write(byte[] payload, int length) {
      writeInt(length);
      writeFully(ByteBuffer.wrap(payload, 0, length));
      previous = checksum(previous, payload, length);
      writeInt(previous);
    }

    void end() {
      write(new byte[0], 0);
    }

    private void writeInt(int number) {
      writeFully(ByteBuffer.allocate(Integer.BYTES).putInt(number).flip());
    }

    private void writeFully(ByteBuffer bytes) {
      try {
        while (bytes.hasRemaining()) {
          file.write(bytes);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Threads may share it. Throws {@link Unusable}. */
  @SuppressWarnings("ByteBufferBackingArray") // each buffer is one whole array
  static final class Reader {
    private final ReadableByteChannel file;
    private long left;
    private int previous;
    private boolean hasEnded;

    Reader(ReadableByteChannel file, long size) {
      this.file = file;
      left = size;
      byte[] magic = new byte[MAGIC.length];
      read(magic, magic.length);
      if (!Arrays.equals(magic, MAGIC)) {
        throw new Unusable("it is not a Ringway snapshot");
      }
      int version = readInt();
      if (version != VERSION) {
        throw new Unusable(
            "it has format %d, and this release reads %d".formatted(version, VERSION));
      }
    }

    /** Returns the next payload, in the spare buffer if that has room; at the end, an empty one. */
    ByteBuffer next(ByteBuffer spare) {
      ByteBuffer payload;
      int before;
      int stated;
      synchronized (this) {
        if (hasEnded) {
          return spare.clear().limit(0);
        }
        // A fault ends the reading for the other threads too.
        hasEnded = true;
        payload = readPayload(spare);
        before = previous;
        stated = readInt();
        previous = stated;
        hasEnded = !payload.hasRemaining();
        if (hasEnded && left != 0) {
          throw Unusable.damaged("something follows its end");
        }
      }
      if (checksum(before, payload.array(), payload.limit()) != stated) {
        throw Unusable.damaged("a checksum is wrong");
      }
      return payload;
    }

    private ByteBuffer readPayload(ByteBuffer spare) {
      int length = readInt();
      if (length < 0 || length > MOST_PAYLOAD_BYTES) {
        throw Unusable.damaged("a length is wrong");
      }
      requireLeft(length);
      ByteBuffer payload = length <= spare.capacity() ? spare : ByteBuffer.allocate(length);
      read(payload.array(), length);
      return payload.clear().limit(length);
    }

    private int readInt() {
      byte[] bytes = new byte[Integer.BYTES];
      read(bytes, bytes.length);
      return ByteBuffer.wrap(bytes).getInt();
    }

    private void read(byte[] target, int length) {
      try {
        for (int at = 0; at < length; ) {
          requireLeft(length - at);
          int got = file.read(ByteBuffer.wrap(target, at, Math.min(SLICE_BYTES, length - at)));
          left = got < 0 ? 0 : left - got;
          at += Math.max(0, got);
        }
      } catch (IOException e) {
        throw new Unusable("it cannot be read (" + e.getMessage() + ")");
      }
    }

    private void requireLeft(int bytes) {
      if (bytes > left) {
        throw Unusable.damaged("it is cut short");
      }
    }
  }
}
