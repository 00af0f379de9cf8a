package dev.ringway.session.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Encodes an attribute as a tag and then its value. Strings, integers and booleans are written as
 * they are. Anything else is a Java object stream that may name only allowed classes: the framework
 * objects that live in a session are made for that form, and lose state in any other.
 */
public final class AttributeCodec {
  private static final byte TEXT = 1;
  private static final byte INT = 2;
  private static final byte LONG = 3;
  private static final byte BOOLEAN = 4;
  private static final byte OBJECT = 5;

  private final AllowedTypes allowed;
  private final SharedObjects shared;

  /**
   * Makes a codec for one application.
   *
   * @param packages where its own classes are, beside those in {@code WEB-INF/classes}
   */
  public AttributeCodec(List<String> packages, ClassLoader loader) {
    this(new AllowedTypes(packages, loader), SharedObjects.NONE);
  }

  private AttributeCodec(AllowedTypes allowed, SharedObjects shared) {
    this.allowed = allowed;
    this.shared = shared;
  }

  /** Returns a codec that stores only the names of these objects. */
  public AttributeCodec sharing(SharedObjects objects) {
    return new AttributeCodec(allowed, objects);
  }

  /** Whether the value in these bytes is of a kind that can be changed in place. */
  public static boolean isMutable(byte[] encoded) {
    return encoded[0] == OBJECT;
  }

  /** Throws if the value holds an object that cannot be stored. The message says what to do. */
  public byte[] encode(Object value) throws IOException {
    if (value instanceof String text && isWellFormed(text)) {
      byte[] bytes = text.getBytes(UTF_8);
      return tagged(TEXT, bytes.length).put(bytes).array();
    } else if (value instanceof Integer number) {
      return tagged(INT, Integer.BYTES).putInt(number).array();
    } else if (value instanceof Long number) {
      return tagged(LONG, Long.BYTES).putLong(number).array();
    } else if (value instanceof Boolean truth) {
      return new byte[] {BOOLEAN, (byte) (truth ? 1 : 0)};
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(2048);
    bytes.write(OBJECT);
    try (var out = new ObjectStreams.Out(bytes, allowed, shared)) {
      out.writeObject(value);
    } catch (StackOverflowError tooDeep) {
      throw new IOException(ObjectStreams.TOO_DEEP, tooDeep);
    } catch (RuntimeException failure) {
      throw new IOException(failure.toString(), failure);
    }
    return bytes.toByteArray();
  }

  /** Throws if the bytes name a class that is not allowed, is gone or has changed too much. */
  public Object decode(byte[] encoded) throws IOException {
    try {
      ByteBuffer in = ByteBuffer.wrap(encoded);
      return switch (in.get()) {
        case TEXT -> new String(encoded, 1, encoded.length - 1, UTF_8);
        case INT -> Integer.valueOf(in.getInt());
        case LONG -> Long.valueOf(in.getLong());
        case BOOLEAN -> Boolean.valueOf(in.get() != 0);
        case OBJECT -> readObject(encoded);
        default -> throw new IOException("it has a format of a later version");
      };
    } catch (ClassNotFoundException | RuntimeException | LinkageError failure) {
      throw new IOException(failure.toString(), failure);
    }
  }

  /** Throws now, and not in a later request, if what was encoded would not come back whole. */
  public void verify(byte[] encoded) throws IOException {
    if (isMutable(encoded)) {
      encode(decode(encoded));
    }
  }

  private Object readObject(byte[] encoded) throws IOException, ClassNotFoundException {
    var bytes = new ByteArrayInputStream(encoded, 1, encoded.length - 1);
    try (var in = new ObjectStreams.In(bytes, allowed, shared)) {
      return requireNonNull(in.readObject());
    } catch (InvalidClassException refusal) {
      // The stream wraps the reason that its filter gave.
      throw refusal.getCause() instanceof IllegalStateException limit
          ? new IOException(limit.getMessage(), refusal)
          : refusal;
    }
  }

  private static ByteBuffer tagged(byte tag, int length) {
    return ByteBuffer.allocate(1 + length).put(tag);
  }

  /** UTF-8 cannot hold half of a surrogate pair. */
  private static boolean isWellFormed(String text) {
    return text.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE);
  }
}
