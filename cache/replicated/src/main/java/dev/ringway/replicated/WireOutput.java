package dev.ringway.replicated;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jgroups.ViewId;
import org.jgroups.util.ByteArrayDataOutputStream;
import org.jgroups.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes the fields of a message. Numbers are big-endian, and a length precedes what varies. */
final class WireOutput {
  private final ByteArrayDataOutputStream out = new ByteArrayDataOutputStream(256, true);

  byte[] toBytes() {
    return Arrays.copyOf(out.buffer(), out.position());
  }

  WireOutput octet(int value) {
    out.writeByte(value);
    return this;
  }

  WireOutput flag(boolean value) {
    return octet(value ? 1 : 0);
  }

  @SuppressWarnings("EnumOrdinal") // The format's version covers the order of the constants.
  WireOutput constant(Enum<?> value) {
    return octet(value.ordinal());
  }

  WireOutput number(long value) {
    out.writeLong(value);
    return this;
  }

  WireOutput bytes(byte[] value) {
    out.writeInt(value.length);
    out.write(value);
    return this;
  }

  WireOutput text(String value) {
    return bytes(value.getBytes(UTF_8));
  }

  WireOutput bits(BitSet value) {
    return bytes(value.toByteArray());
  }

  <T> WireOutput list(List<T> items, Consumer<T> writer) {
    out.writeInt(items.size());
    items.forEach(writer);
    return this;
  }

  <T> WireOutput optional(@Nullable T item, Consumer<T> writer) {
    flag(item != null);
    if (item != null) {
      writer.accept(item);
    }
    return this;
  }

  WireOutput view(ViewId view) {
    UUID creator = (UUID) view.getCreator();
    return number(creator.getMostSignificantBits())
        .number(creator.getLeastSignificantBits())
        .number(view.getId());
  }

  WireOutput id(WriteId id) {
    return number(id.writer()).number(id.number());
  }

  WireOutput stamp(Stamp stamp) {
    return number(stamp.millis()).number(stamp.writer()).number(stamp.number());
  }

  WireOutput entry(Entry entry) {
    return text(entry.key())
        .bytes(entry.value())
        .stamp(entry.created())
        .stamp(entry.updated())
        .number(entry.touchedAt())
        .number(entry.lifeMillis());
  }

  WireOutput history(History.Snapshot history) {
    return number(history.forgottenUntil()).list(history.latest(), this::stamp);
  }
}
