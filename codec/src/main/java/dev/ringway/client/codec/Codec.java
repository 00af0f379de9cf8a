package dev.ringway.client.codec;

import java.util.function.Function;

/** Turns values of one type into bytes and back. Many threads use a codec at once. */
public interface Codec<V> {
  /** Returns bytes that nobody changes afterwards. */
  byte[] encode(V value);

  /**
   * Returns the value. It may keep the array, and must not change it.
   *
   * @throws RuntimeException of any kind, if the bytes are no such value
   */
  V decode(byte[] bytes);

  /** Returns a codec that compresses what this one makes, from 1 KiB on. */
  default Codec<V> compressed() {
    return new Compressed<>(this);
  }

  /** Makes a codec of two functions. */
  static <V> Codec<V> of(Function<? super V, byte[]> encoder, Function<byte[], V> decoder) {
    return new Codec<>() {
      @Override
      public byte[] encode(V value) {
        return encoder.apply(value);
      }

      @Override
      public V decode(byte[] bytes) {
        return decoder.apply(bytes);
      }
    };
  }
}
