package dev.ringway.client.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** The usual codecs. None uses Java serialization, or lets stored bytes choose a class. */
public final class Codecs {
  private static final char REPLACEMENT = 0xfffd;
  private static final Codec<byte[]> BYTES = Codec.of(bytes -> bytes, bytes -> bytes);
  private static final Codec<String> TEXT = Codec.of(text -> text.getBytes(UTF_8), Codecs::toText);

  private Codecs() {}

  /**
   * Bytes as they are, with no copy. Leave an array alone until the call that took it has ended.
   */
  public static Codec<byte[]> bytes() {
    return BYTES;
  }

  /** Text as UTF-8. */
  public static Codec<String> text() {
    return TEXT;
  }

  /**
   * JSON by Jackson 3, which ignores fields that the class does not have. {@link JsonCodec} takes a
   * generic type, or a mapper of your own.
   */
  public static <V> Codec<V> json(Class<V> type) {
    try {
      return JsonCodec.of(type);
    } catch (NoClassDefFoundError missing) {
      throw new IllegalStateException(
          "JSON needs Jackson 3; add the dependency tools.jackson.core:jackson-databind", missing);
    }
  }

  private static String toText(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    try {
      // The strict decoder is slower, and only a replacement character can hide a fault.
      return text.indexOf(REPLACEMENT) < 0
          ? text
          : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException malformed) {
      throw new IllegalArgumentException("the bytes are not UTF-8", malformed);
    }
  }
}
