package dev.ringway.writebehind;

import dev.ringway.client.codec.Codec;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A message in a cache's queue.
 *
 * <pre>
 * format:1  'P'  version:8  keyLength:4  key  value
 * format:1  'D'  version:8  keyLength:4  key
 * format:1  'B'  bucket:4  ledger:8  round:4
 * </pre>
 */
sealed interface Command {
  byte FORMAT = 1;
  Codec<Command> CODEC = Codec.of(Command::encode, Command::decode);

  int bucket();

  byte[] encode();

  /** A null value deletes the key. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Write(Key key, long version, byte @Nullable [] value) implements Command {
    @Override
    public int bucket() {
      return key.bucket();
    }

    @Override
    public byte[] encode() {
      byte[] name = key.bytes();
      byte[] content = value == null ? new byte[0] : value;
      return start(value == null ? 'D' : 'P', 12 + name.length + content.length)
          .putLong(version)
          .putInt(name.length)
          .put(name)
          .put(content)
          .array();
    }
  }

  /** Was sent after the ledger with this id had begun this round. */
  record Barrier(int bucket, long ledger, int round) implements Command {
    @Override
    public byte[] encode() {
      return start('B', 16).putInt(bucket).putLong(ledger).putInt(round).array();
    }
  }

  private static ByteBuffer start(char kind, int moreBytes) {
    return ByteBuffer.allocate(2 + moreBytes).put(FORMAT).put((byte) kind);
  }

  private static Command decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int kind = bytes.length >= 14 && in.get() == FORMAT ? in.get() : 0;
    if (kind == 'B') {
      return new Barrier(Math.floorMod(in.getInt(), Key.BUCKETS), in.getLong(), in.getInt());
    } else if (kind != 'P' && kind != 'D') {
      throw new IllegalArgumentException("it is no write in the format of this release");
    }
    long version = in.getLong();
    Key key = Key.of(take(in, in.getInt()));
    return new Write(key, version, kind == 'P' ? take(in, in.remaining()) : null);
  }

  private static byte[] take(ByteBuffer in, int length) {
    if (length < 0 || length > in.remaining()) {
      throw new IllegalArgumentException("the write is cut off");
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
