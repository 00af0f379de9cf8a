package dev.ringway.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.client.codec.Codec;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A byte that tells success from failure, then the value's bytes or the cause in UTF-8. */
record ResultCodec<R>(Codec<R> values) implements Codec<Result<R>> {
  private static final byte SUCCESS = 'S';
  private static final byte FAILURE = 'F';

  @Override
  public byte[] encode(Result<R> result) {
    return result instanceof Result.Success<R> success
        ? tagged(SUCCESS, values.encode(success.value()))
        : tagged(FAILURE, ((Result.Failure<R>) result).cause().getBytes(UTF_8));
  }

  @Override
  public Result<R> decode(byte[] bytes) {
    if (bytes.length == 0 || (bytes[0] != SUCCESS && bytes[0] != FAILURE)) {
      throw new IllegalArgumentException("the bytes are not a result");
    }
    byte[] rest = Arrays.copyOfRange(bytes, 1, bytes.length);
    return bytes[0] == SUCCESS
        ? new Result.Success<>(values.decode(rest))
        : new Result.Failure<>(new String(rest, UTF_8));
  }

  private static byte[] tagged(byte tag, byte[] bytes) {
    return ByteBuffer.allocate(1 + bytes.length).put(tag).put(bytes).array();
  }
}
