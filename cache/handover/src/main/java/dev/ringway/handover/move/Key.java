package dev.ringway.handover.move;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key in one of a server's databases. The bytes are never changed. */
public final class Key {
  private final int database;
  private final byte[] bytes;
  private final int hash;

  public Key(int database, byte[] source, int offset, int length) {
    this.database = database;
    bytes = Arrays.copyOfRange(source, offset, offset + length);
    hash = ByteBuffer.wrap(bytes).hashCode() + database;
  }

  int database() {
    return database;
  }

  byte[] bytes() {
    return bytes;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && database == key.database && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
