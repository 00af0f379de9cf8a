package dev.ringway.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;

/** What carries the bytes of a {@link Wire}. */
abstract class Duct extends InputStream {
  static final Duration PATIENCE = Duration.ofSeconds(10);

  abstract void timeout(Duration timeout) throws IOException;

  abstract void write(byte[] bytes) throws IOException;

  abstract void shutdownOutput() throws IOException;

  @Override
  public abstract int read(byte[] into, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }
}
