package dev.ringway.replicated;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jgroups.ViewId;
import org.jgroups.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads what {@link WireOutput} has written. */
final class WireInput {
  private final ByteBuffer in;

  WireInput(byte[] bytes, int offset, int length) {
    in = ByteBuffer.wrap(bytes, offset, length);
  }

  int octet() {
    return Byte.toUnsignedInt(in.get());
  }

  boolean flag() {
    return octet() != 0;
  }

  <E extends Enum<E>> E constant(E[] values) {
    return values[octet()];
  }

  long number() {
    return in.getLong();
  }

  byte[] bytes() {
    byte[] bytes = new byte[length()];
    in.get(bytes);
    return bytes;
  }

  String text() {
    return new String(bytes(), UTF_8);
  }

  BitSet bits() {
    return BitSet.valueOf(bytes());
  }

  <T> List<T> list(Supplier<T> reader) {
    return Stream.generate(reader).limit(length()).toList();
  }

  <T> @Nullable T optional(Supplier<T> reader) {
    return flag() ? reader.get() : null;
  }

  ViewId view() {
    return new ViewId(new UUID(number(), number()), number());
  }

  WriteId id() {
    return new WriteId(number(), number());
  }

  Stamp stamp() {
    return new Stamp(number(), number(), number());
  }

  Entry entry() {
    return new Entry(text(), bytes(), stamp(), stamp(), number(), number());
  }

  History.Snapshot history() {
    return new History.Snapshot(number(), list(this::stamp));
  }

  private int length() {
    int length = in.getInt();
    if (length < 0 || length > in.remaining()) {
      throw new IllegalArgumentException("a length of " + length + " exceeds its message");
    }
    return length;
  }
}
