package dev.ringway.messaging.jms;

import dev.ringway.messaging.MessagingException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Locks an embedded broker's folder, and counts how often in a row it was not shut down. */
final class Crashes implements AutoCloseable {
  private final FileChannel file;
  private final int inARow;
  private final long startedAt = System.currentTimeMillis();

  /** The file's length is the count. */
  private Crashes(FileChannel file) throws IOException {
    this.file = file;
    inARow = (int) Math.min(file.size(), 100);
    file.write(ByteBuffer.allocate(1), inARow);
  }

  static Crashes open(Path folder) throws IOException {
    FileChannel file =
        FileChannel.open(
            folder.resolve("ringway.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (file.tryLock() != null) {
        return new Crashes(file);
      }
    } catch (OverlappingFileLockException byAnotherClassLoader) {
      // It is in use all the same.
    }
    file.close();
    throw new MessagingException(
        "another process runs a broker in %s; use another folder, or give that one ?listen=PORT and"
                .formatted(folder)
            + " connect to artemis://127.0.0.1:PORT");
  }

  /** Returns how many of the crashes a message of that time may have seen. */
  int since(long sentAt) {
    return sentAt < startedAt ? inARow : 0;
  }

  @Override
  public void close() throws IOException {
    try (file) {
      file.truncate(0);
    }
  }
}
