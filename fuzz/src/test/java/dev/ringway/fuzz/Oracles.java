package dev.ringway.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ringway.client.codec.Codec;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** What all checks share. AssertJ would cost more than the parsers do. */
public final class Oracles {
  private Oracles() {}

  public static void require(boolean holds, String rule) {
    if (!holds) {
      throw new AssertionError(rule);
    }
  }

  public static void requireSame(Object expected, Object actual, String rule) {
    if (!Objects.deepEquals(expected, actual)) {
      throw new AssertionError(
          "%s%nexpected: %s%n but was: %s".formatted(rule, shown(expected), shown(actual)));
    }
  }

  /**
   * The reader refuses the input with an {@link IllegalArgumentException}, or else reads something
   * that it reads again from its written form.
   */
  public static <F, T> void roundTrip(F input, Function<F, T> reader, Function<T, F> writer) {
    roundTrip(input, reader, writer, IllegalArgumentException.class);
  }

  /** The same for a codec, which may refuse with any exception. */
  public static <T> void roundTrip(byte[] input, Codec<T> codec) {
    roundTrip(input, codec::decode, codec::encode, RuntimeException.class);
  }

  /** The same for a reader that declares another exception. It may also refuse with null. */
  public static <F, T> void roundTrip(
      F input, Function<F, T> reader, Function<T, F> writer, Class<? extends Exception> refusal) {
    T read = orRefused(() -> reader.apply(input), refusal);
    if (read != null) {
      F written = writer.apply(read);
      requireSame(written, writer.apply(reader.apply(written)), "what is written reads the same");
    }
  }

  /** Null if it throws this. The JDK's word on a number is no message for users. */
  public static <T> T orRefused(Supplier<T> reader, Class<? extends Exception> refusal) {
    try {
      return reader.get();
    } catch (RuntimeException thrown) {
      if (!refusal.isInstance(thrown)
          || (thrown instanceof NumberFormatException && refusal != RuntimeException.class)) {
        throw thrown;
      }
      return null;
    }
  }

  /** One character for each byte. */
  public static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  public static String text(byte[] bytes, int offset, int length) {
    return new String(bytes, offset, length, ISO_8859_1);
  }

  public static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  /** The lengths of the pieces in which an input arrives, the same on each run. */
  public static IntSupplier pieces(byte[] input) {
    SplittableRandom random = new SplittableRandom(Arrays.hashCode(input));
    int longest = 1 + input.length / 64 + (1 << random.nextInt(7)) / 2;
    return () -> 1 + random.nextInt(longest);
  }

  public static IntSupplier onePiece() {
    return () -> Integer.MAX_VALUE;
  }

  private static Object shown(Object value) {
    return value instanceof byte[] bytes ? text(bytes) : value;
  }
}
