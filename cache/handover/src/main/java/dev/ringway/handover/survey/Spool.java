package dev.ringway.handover.survey;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Items in a temporary file that only its owner may read. On Unix the file loses its name as it is
 * opened, so not even a killed process leaves it behind.
 */
final class Spool implements Metadump.Sink, AutoCloseable {
  private static final int BUFFER_BYTES = 64 * 1024;

  private final FileChannel file;
  private final DataOutputStream out;
  private long items;
  private int longestKey;

  Spool() {
    try {
      Path path = Files.createTempFile("ringway-keys-", null);
      file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
    out =
        new DataOutputStream(
            new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
  }

  @Override
  public void item(byte[] key, int length, int size) {
    try {
      out.writeLong((long) size << Integer.SIZE | length);
      out.write(key, 0, length);
    } catch (IOException e) {
      throw failure(e);
    }
    items++;
    longestKey = Math.max(longestKey, length);
  }

  void replay(Metadump.Sink sink) {
    try {
      out.flush();
      DataInputStream in =
          new DataInputStream(
              new BufferedInputStream(Channels.newInputStream(file.position(0)), BUFFER_BYTES));
      byte[] key = new byte[longestKey];
      for (long left = items; left > 0; left--) {
        Waits.checkInterrupt();
        long sizeAndLength = in.readLong();
        int length = (int) sizeAndLength;
        in.readFully(key, 0, length);
        sink.item(key, length, (int) (sizeAndLength >>> Integer.SIZE));
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static AccessException failure(IOException e) {
    Waits.checkInterrupt();
    return new AccessException(
        "the list of its keys cannot be kept in %s (%s); make room there, or set java.io.tmpdir"
            .formatted(System.getProperty("java.io.tmpdir"), e.getMessage()));
  }
}
