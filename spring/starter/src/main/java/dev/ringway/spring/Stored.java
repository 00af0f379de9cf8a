package dev.ringway.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.client.codec.Codec;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What lies under a key. Its first byte names the kind and the version of its format. */
sealed interface Stored {
  Codec<Stored> CODEC = Codec.of(Stored::toBytes, Stored::parse);

  byte[] toBytes();

  /** A value as JSON, and the type as which it was written. */
  @SuppressWarnings("ArrayRecordComponent") // only marks are compared
  record Value(String type, byte[] json) implements Stored {
    private static final byte FORMAT = 1;

    @Override
    public byte[] toBytes() {
      byte[] name = type.getBytes(UTF_8);
      return ByteBuffer.allocate(1 + Character.BYTES + name.length + json.length)
          .put(FORMAT)
          .putChar((char) name.length)
          .put(name)
          .put(json)
          .array();
    }
  }

  /**
   * A miss that nobody has to wait for. Any eviction or put removes it, and it never comes back. So
   * whoever saw it before running a method may swap the result in for it, however much later.
   *
   * @param awaitedUntil the time by which a commit is likely to have brought the value, or 0
   */
  record Mark(UUID id, long awaitedUntil) implements Stored, Basis {
    private static final byte FORMAT = 2;

    static Mark fresh(long awaitedUntil) {
      return new Mark(UUID.randomUUID(), awaitedUntil);
    }

    @Override
    public CompletableFuture<Boolean> swapFor(Shelf shelf, String key, @Nullable Stored value) {
      return shelf.cache.compareAndSetAsync(key, this, value);
    }

    @Override
    public byte[] toBytes() {
      return ByteBuffer.allocate(1 + 3 * Long.BYTES)
          .put(FORMAT)
          .putLong(id.getMostSignificantBits())
          .putLong(id.getLeastSignificantBits())
          .putLong(awaitedUntil)
          .array();
    }
  }

  private static Stored parse(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return switch (in.get()) {
      case Value.FORMAT -> {
        byte[] name = new byte[in.getChar()];
        in.get(name);
        yield new Value(
            new String(name, UTF_8), Arrays.copyOfRange(bytes, in.position(), bytes.length));
      }
      case Mark.FORMAT -> new Mark(new UUID(in.getLong(), in.getLong()), in.getLong());
      default -> throw new IllegalArgumentException("unknown format " + bytes[0]);
    };
  }
}
