package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The hash that a command is working on. In the store a hash is one value, with its fields in the
 * order in which they came:
 *
 * <pre>
 * field's length | field | value's length | value | ...
 * </pre>
 *
 * <p>Snapshots hold these bytes. A length takes seven bits a byte, lowest first. Changes go after
 * the loaded bytes and are put in order once, so a command takes time in proportion to the hash
 * plus its own size.
 */
final class Fields {
  static final int ABSENT = -1;

  /** After this many searches, an index is cheaper than more of them. */
  private static final int SEARCHES_WITHOUT_INDEX = 16;

  private static final int KEPT_SPANS = 4096;
  private static final int MOST_LENGTH_BITS = 28;

  private Output bytes = new Output();

  /** The offset and length of each part. Field {@code n} is part {@code 2n}; its value follows. */
  private int[] spans = new int[KEPT_SPANS];

  private int parts;
  private int removed;
  private int searches;
  private @Nullable Map<ByteBuffer, Integer> index;

  /** Takes over these bytes, and says whether they are well formed. */
  boolean load(Output encoded) {
    bytes = encoded;
    parts = 0;
    removed = 0;
    searches = 0;
    index = null;
    if (spans.length > KEPT_SPANS) {
      spans = new int[KEPT_SPANS];
    }
    int at = 0;
    while (at >= 0 && at < encoded.size()) {
      at = readPart(at);
    }
    return at == encoded.size() && parts % 2 == 0;
  }

  /** Whether the loaded fields could have come from {@link #encode}. */
  boolean areSomeAndDistinct() {
    return parts > 0 && buildIndex().size() == size();
  }

  int size() {
    return parts / 2 - removed;
  }

  /** The number of the field that an argument names, or {@link #ABSENT}. */
  int find(RespRequest request, int argument) {
    int from = request.offset(argument);
    int length = request.length(argument);
    if (++searches > SEARCHES_WITHOUT_INDEX) {
      index = index == null ? buildIndex() : index;
      int field = index.getOrDefault(ByteBuffer.wrap(request.bytes(), from, length), ABSENT);
      return field == ABSENT || isRemoved(field) ? ABSENT : field;
    }
    for (int part = 0; part < parts; part += 2) {
      int at = offset(part);
      if (length(part) == length
          && Arrays.equals(bytes.bytes(), at, at + length, request.bytes(), from, from + length)
          && !isRemoved(part / 2)) {
        return part / 2;
      }
    }
    return ABSENT;
  }

  /** Adds an absent field with an empty value, and returns its number. */
  int add(RespRequest request, int argument) {
    int field = parts / 2;
    addPart(bytes.size(), request.length(argument));
    addPart(0, 0);
    request.writeArgument(argument, bytes);
    if (index != null) {
      index.put(nameOf(field), field);
    }
    return field;
  }

  void setValue(int field, byte[] source, int offset, int length) {
    spans[4 * field + 2] = bytes.size();
    spans[4 * field + 3] = length;
    bytes.write(source, offset, length);
  }

  void remove(int field) {
    spans[4 * field + 3] = ABSENT;
    removed++;
  }

  byte[] bytes() {
    return bytes.bytes();
  }

  int valueOffset(int field) {
    return offset(2 * field + 1);
  }

  int valueLength(int field) {
    return length(2 * field + 1);
  }

  byte[] copyOfName(int field) {
    return Arrays.copyOfRange(bytes(), offset(2 * field), offset(2 * field) + length(2 * field));
  }

  void writeName(int field, Output out) {
    Resp.bulk(out, bytes(), offset(2 * field), length(2 * field));
  }

  void writeValue(int field, Output out) {
    Resp.bulk(out, bytes(), valueOffset(field), valueLength(field));
  }

  void encode(Output out) {
    for (int part = 0; part < parts; part++) {
      if (!isRemoved(part / 2)) {
        int rest = length(part);
        for (; rest > 0x7f; rest >>>= 7) {
          out.write((char) ((rest & 0x7f) | 0x80));
        }
        out.write((char) rest);
        out.write(bytes(), offset(part), length(part));
      }
    }
  }

  /** Returns where the next part begins, or -1 if this one is malformed. */
  private int readPart(int from) {
    int at = from;
    int length = 0;
    for (int shift = 0; shift < MOST_LENGTH_BITS && at < bytes.size(); shift += 7) {
      byte next = bytes()[at++];
      length |= (next & 0x7f) << shift;
      if (next >= 0) {
        addPart(at, length);
        return at + length;
      }
    }
    return -1;
  }

  private void addPart(int offset, int length) {
    int at = 2 * parts++;
    if (at == spans.length) {
      spans = Arrays.copyOf(spans, 2 * at);
    }
    spans[at] = offset;
    spans[at + 1] = length;
  }

  private Map<ByteBuffer, Integer> buildIndex() {
    Map<ByteBuffer, Integer> built = new HashMap<>();
    for (int field = 0; field < parts / 2; field++) {
      built.put(nameOf(field), field);
    }
    return built;
  }

  private ByteBuffer nameOf(int field) {
    return ByteBuffer.wrap(bytes(), offset(2 * field), length(2 * field));
  }

  private boolean isRemoved(int field) {
    return valueLength(field) == ABSENT;
  }

  private int offset(int part) {
    return spans[2 * part];
  }

  private int length(int part) {
    return spans[2 * part + 1];
  }
}
