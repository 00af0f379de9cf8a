package dev.ringway.session.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a session: a header and then records, of which later ones override earlier
 * ones. So a change is stored by appending it.
 *
 * <pre>
 * header   'S' version:1 createdAt:8
 * timeout  'T' seconds:4
 * write    'W' length:4 name length:4 value
 * removal  'R' length:4 name
 * </pre>
 *
 * Numbers are big-endian, and names are UTF-8.
 */
final class SessionFormat {
  private static final byte HEADER = 'S';
  private static final byte VERSION = 1;
  private static final byte TIMEOUT = 'T';
  private static final byte WRITE = 'W';
  private static final byte REMOVAL = 'R';
  private static final int HEADER_BYTES = 2 + Long.BYTES;
  private static final int TIMEOUT_BYTES = 1 + Integer.BYTES;

  private SessionFormat() {}

  /** Whether these are changes that were appended to a session that was gone. */
  static boolean lacksHeader(byte[] bytes) {
    return bytes.length == 0 || bytes[0] != HEADER;
  }

  static int sizeOf(Map<String, byte[]> attributes) {
    int size = HEADER_BYTES + TIMEOUT_BYTES;
    for (var attribute : attributes.entrySet()) {
      size += sizeOfName(attribute.getKey()) + Integer.BYTES + attribute.getValue().length;
    }
    return size;
  }

  private static int sizeOfName(String name) {
    return 1 + Integer.BYTES + name.getBytes(UTF_8).length;
  }

  static byte[] write(StoredSession session) {
    ByteBuffer out = ByteBuffer.allocate(session.size());
    out.put(HEADER).put(VERSION).putLong(session.createdAt());
    out.put(TIMEOUT).putInt(session.timeoutSeconds());
    writeAttributes(session.attributes(), out);
    return out.array();
  }

  static byte[] write(SessionChanges changes) {
    int removals = changes.removed().stream().mapToInt(SessionFormat::sizeOfName).sum();
    ByteBuffer out = ByteBuffer.allocate(sizeOf(changes.written()) + removals);
    Integer timeoutSeconds = changes.timeoutSeconds();
    if (timeoutSeconds != null) {
      out.put(TIMEOUT).putInt(timeoutSeconds);
    }
    writeAttributes(changes.written(), out);
    changes.removed().forEach(name -> writeField(name.getBytes(UTF_8), out.put(REMOVAL)));
    return Arrays.copyOf(out.array(), out.position());
  }

  private static void writeAttributes(Map<String, byte[]> attributes, ByteBuffer out) {
    attributes.forEach(
        (name, value) -> {
          writeField(name.getBytes(UTF_8), out.put(WRITE));
          writeField(value, out);
        });
  }

  private static void writeField(byte[] bytes, ByteBuffer out) {
    out.putInt(bytes.length).put(bytes);
  }

  static @Nullable StoredSession read(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    try {
      if (in.get() != HEADER || in.get() != VERSION) {
        return null;
      }
      long createdAt = in.getLong();
      Integer timeoutSeconds = null;
      Map<String, byte[]> attributes = new LinkedHashMap<>();
      while (in.hasRemaining()) {
        switch (in.get()) {
          case TIMEOUT -> timeoutSeconds = in.getInt();
          case WRITE -> attributes.put(new String(readField(in), UTF_8), readField(in));
          case REMOVAL -> attributes.remove(new String(readField(in), UTF_8));
          default -> {
            return null;
          }
        }
      }
      return timeoutSeconds == null
          ? null
          : new StoredSession(createdAt, timeoutSeconds, attributes, bytes);
    } catch (BufferUnderflowException cutShort) {
      return null;
    }
  }

  private static byte[] readField(ByteBuffer in) {
    int length = in.getInt();
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] field = new byte[length];
    in.get(field);
    return field;
  }
}
