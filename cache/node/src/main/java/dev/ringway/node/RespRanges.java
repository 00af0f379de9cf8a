package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.ValueType;
import java.util.Arrays;

/** The RESP commands on a part of a value. */
final class RespRanges {
  private final Keyspace keys;
  private final Output out;

  RespRanges(Keyspace keys, Output out) {
    this.keys = keys;
    this.out = out;
  }

  void length() {
    keys.read(0, ValueType.STRING);
    Resp.integer(out, keys.valueLength());
  }

  void append(RespRequest request) {
    keys.find(0, ValueType.STRING);
    Resp.integer(out, (long) keys.valueLength() + request.length(2));
    if (!keys.extend(request.bytes(), request.offset(2), request.length(2), /* atEnd= */ true)) {
      throw RespError.valueTooLarge(keys.maxValueBytes());
    }
  }

  /** Both ends are included, and a negative one counts from the end. */
  void get(RespRequest request) {
    long first = request.integer(2);
    long last = request.integer(3);
    keys.read(0, ValueType.STRING);
    Output value = keys.draft();
    keys.markUsed();
    long from = position(first, value.size());
    long to = Math.min(position(last, value.size()), value.size() - 1) + 1;
    if (from >= to || (last < first && first < 0)) {
      Resp.bulk(out, "");
    } else {
      Resp.bulk(out, value.bytes(), (int) from, (int) (to - from));
    }
  }

  private static long position(long index, int length) {
    return index < 0 ? Math.max(0, length + index) : index;
  }

  void set(RespRequest request) {
    long offset = request.integer(2);
    int length = request.length(3);
    if (offset < 0) {
      throw new RespError("-ERR offset is out of range");
    }
    keys.find(0, ValueType.STRING);
    if (length == 0) {
      Resp.integer(out, keys.valueLength());
      return;
    }
    if (offset > keys.maxValueBytes() - length) {
      throw RespError.valueTooLarge(keys.maxValueBytes());
    }
    Output value = keys.draft();
    int gap = value.reserve(Math.max(0, (int) offset + length - value.size()));
    Arrays.fill(value.bytes(), gap, value.size(), (byte) 0);
    System.arraycopy(request.bytes(), request.offset(3), value.bytes(), (int) offset, length);
    Resp.integer(out, value.size());
    keys.putValue(value);
  }
}
