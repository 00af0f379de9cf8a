package dev.ringway.messaging.rabbitmq;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * Holds prefetched bodies, in temporary files once they exceed a limit. RabbitMQ limits a prefetch
 * only by count, so a backlog of large messages would fill the heap. Its owner guards it.
 */
final class Spool {
  /** A body that is held until it is closed. */
  interface Body extends AutoCloseable {
    byte[] read() throws IOException;

    @Override
    void close() throws IOException;
  }

  private static final int FILE_BYTES = 64 << 20;

  private final long maxInMemory;
  private long inMemory;
  private @Nullable Segment current;

  Spool(long maxInMemory) {
    this.maxInMemory = maxInMemory;
  }

  Body hold(byte[] bytes) throws IOException {
    if (inMemory + bytes.length <= maxInMemory) {
      return new InMemory(bytes);
    }
    if (current == null || !current.file.isOpen() || current.file.position() >= FILE_BYTES) {
      current = new Segment();
    }
    return new OnDisk(current, bytes);
  }

  private final class InMemory implements Body {
    private final byte[] bytes;

    InMemory(byte[] bytes) {
      this.bytes = bytes;
      inMemory += bytes.length;
    }

    @Override
    public byte[] read() {
      return bytes;
    }

    @Override
    public void close() {
      inMemory -= bytes.length;
    }
  }

  /** A file that goes with its last body, or with the process. */
  private static final class Segment {
    final FileChannel file;
    int bodies;

    Segment() throws IOException {
      file =
          FileChannel.open(
              Files.createTempFile("ringway-", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
    }
  }

  private static final class OnDisk implements Body {
    private final Segment segment;
    private final long position;
    private final int length;

    OnDisk(Segment segment, byte[] bytes) throws IOException {
      this.segment = segment;
      position = segment.file.position();
      length = bytes.length;
      for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
        segment.file.write(rest);
      }
      segment.bodies++;
    }

    @Override
    public byte[] read() throws IOException {
      ByteBuffer bytes = ByteBuffer.allocate(length);
      while (bytes.hasRemaining()) {
        if (segment.file.read(bytes, position + bytes.position()) < 0) {
          throw new EOFException("a temporary file was cut short");
        }
      }
      return bytes.array();
    }

    @Override
    public void close() throws IOException {
      if (--segment.bodies == 0) {
        segment.file.close();
      }
    }
  }
}
