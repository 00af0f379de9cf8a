package dev.ringway.node;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.ValueType;
import java.math.BigDecimal;

/** The RESP commands that change a hash. Each stores it anew, with the expiry that it had. */
final class RespHashWrites {
  private final Keyspace keys;
  private final Output out;
  private final Fields fields;
  private final Output encoded = new Output();

  RespHashWrites(Keyspace keys, Output out, Fields fields) {
    this.keys = keys;
    this.out = out;
    this.fields = fields;
  }

  /** Returns how many fields are new. */
  int set(RespRequest request) {
    if (request.arguments() % 2 != 0) {
      throw new RespError(request.command().wrongArity());
    }
    load();
    int before = fields.size();
    for (int name = 2; name < request.arguments(); name += 2) {
      setValue(findOrAdd(request, name), request, name + 1);
    }
    store();
    return fields.size() - before;
  }

  void setIfAbsent(RespRequest request) {
    load();
    boolean isAbsent = fields.find(request, 2) == Fields.ABSENT;
    if (isAbsent) {
      setValue(fields.add(request, 2), request, 3);
      store();
    }
    Resp.integer(out, isAbsent ? 1 : 0);
  }

  void delete(RespRequest request) {
    load();
    int before = fields.size();
    for (int name = 2; name < request.arguments(); name++) {
      int field = fields.find(request, name);
      if (field != Fields.ABSENT) {
        fields.remove(field);
      }
    }
    if (fields.size() == 0) {
      keys.remove();
    } else if (fields.size() < before) {
      store();
    }
    Resp.integer(out, before - fields.size());
  }

  void add(RespRequest request) {
    long amount = request.integer(3);
    load();
    int field = fields.find(request, 2);
    long sum = RespNumbers.add(field == Fields.ABSENT ? 0 : integerIn(field), amount);
    storeNumber(request, Long.toString(sum));
    Resp.integer(out, sum);
  }

  void addDecimal(RespRequest request) {
    BigDecimal sum = RespNumbers.decimal(request, 3);
    load();
    int field = fields.find(request, 2);
    if (field != Fields.ABSENT) {
      String error = "-ERR hash value is not a float";
      int at = fields.valueOffset(field);
      sum = sum.add(RespNumbers.decimal(fields.bytes(), at, fields.valueLength(field), error));
    }
    String text = RespNumbers.print(sum);
    storeNumber(request, text);
    Resp.bulk(out, text);
  }

  private long integerIn(int field) {
    try {
      return Decimals.parseCanonical(
          fields.bytes(), fields.valueOffset(field), fields.valueLength(field));
    } catch (Decimals.NotANumber notANumber) {
      throw new RespError("-ERR hash value is not an integer");
    }
  }

  private void storeNumber(RespRequest request, String number) {
    fields.setValue(findOrAdd(request, 2), number.getBytes(US_ASCII), 0, number.length());
    store();
  }

  private int findOrAdd(RespRequest request, int name) {
    int field = fields.find(request, name);
    return field == Fields.ABSENT ? fields.add(request, name) : field;
  }

  private void setValue(int field, RespRequest request, int value) {
    fields.setValue(field, request.bytes(), request.offset(value), request.length(value));
  }

  private void load() {
    keys.find(0, ValueType.HASH);
    fields.load(keys.draft());
  }

  private void store() {
    try {
      fields.encode(encoded);
      if (encoded.size() > keys.maxValueBytes()) {
        throw new RespError(
            "-ERR the hash would be larger than %s bytes; split it, or raise the node's --max-value-size"
                .formatted(keys.maxValueBytes()));
      }
      keys.put(ValueType.HASH, encoded.bytes(), 0, encoded.size(), 0, keys.expiresAt());
    } finally {
      encoded.clear();
    }
  }
}
