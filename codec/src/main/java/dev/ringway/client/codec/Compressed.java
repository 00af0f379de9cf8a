package dev.ringway.client.codec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A byte that names the method, then another codec's bytes: as they are, or in zlib's format. */
record Compressed<V>(Codec<V> inner) implements Codec<V> {
  private static final byte PLAIN = 0;
  private static final byte ZLIB = 1;
  private static final int WORTHWHILE_BYTES = 1024;

  /** Keeps a small damaged value from filling the heap. */
  private static final int MAX_BYTES = 64 << 20;

  @Override
  public byte[] encode(V value) {
    byte[] plain = inner.encode(value);
    if (plain.length >= WORTHWHILE_BYTES && plain.length <= MAX_BYTES) {
      byte[] packed = deflate(plain);
      if (packed.length <= plain.length) {
        return packed;
      }
    }
    return ByteBuffer.allocate(1 + plain.length).put(PLAIN).put(plain).array();
  }

  private static byte[] deflate(byte[] plain) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    packed.write(ZLIB);
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out = new DeflaterOutputStream(packed, deflater)) {
      out.write(plain);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    } finally {
      deflater.end();
    }
    return packed.toByteArray();
  }

  @Override
  public V decode(byte[] bytes) {
    if (bytes.length == 0 || (bytes[0] != PLAIN && bytes[0] != ZLIB)) {
      throw new IllegalArgumentException("the bytes were not made by a compressing codec");
    }
    return inner.decode(
        bytes[0] == PLAIN ? Arrays.copyOfRange(bytes, 1, bytes.length) : inflate(bytes));
  }

  private static byte[] inflate(byte[] packed) {
    try (InputStream in =
        new InflaterInputStream(new ByteArrayInputStream(packed, 1, packed.length - 1))) {
      byte[] plain = in.readNBytes(MAX_BYTES);
      if (in.read() >= 0) {
        throw new IllegalArgumentException("the value unpacks to more than 64 MiB");
      }
      return plain;
    } catch (IOException damaged) {
      throw new UncheckedIOException(damaged);
    }
  }
}
