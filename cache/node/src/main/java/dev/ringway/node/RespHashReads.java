package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.ValueType;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The RESP commands that read a hash. */
final class RespHashReads {
  /** What a reply shows of each field. */
  enum Shown {
    NAMES,
    VALUES,
    BOTH
  }

  private final Keyspace keys;
  private final Output out;
  private final Replies replies;
  private final Fields fields;

  RespHashReads(Keyspace keys, Output out, Replies replies, Fields fields) {
    this.keys = keys;
    this.out = out;
    this.replies = replies;
    this.fields = fields;
  }

  void get(RespRequest request) {
    load();
    writeValue(fields.find(request, 2));
  }

  void getMany(RespRequest request) {
    load();
    Resp.array(out, request.arguments() - 2);
    for (int argument = 2; argument < request.arguments(); argument++) {
      writeValue(fields.find(request, argument));
      replies.checkSize();
    }
  }

  void getAll(Shown shown) {
    load();
    if (shown == Shown.BOTH) {
      replies.map(fields.size());
    } else {
      Resp.array(out, fields.size());
    }
    for (int field = 0; field < fields.size(); field++) {
      write(field, shown);
    }
  }

  void exists(RespRequest request) {
    load();
    Resp.integer(out, fields.find(request, 2) == Fields.ABSENT ? 0 : 1);
  }

  void size() {
    load();
    Resp.integer(out, fields.size());
  }

  void valueLength(RespRequest request) {
    load();
    int field = fields.find(request, 2);
    Resp.integer(out, field == Fields.ABSENT ? 0 : fields.valueLength(field));
  }

  /** Lists the whole hash at once, as Redis does with a small one. */
  void scan(RespRequest request) {
    ScanOptions.cursor(request, 2);
    List<Integer> matches = List.of();
    if (load()) {
      Predicate<byte[]> pattern = ScanOptions.read(request, 3).pattern();
      matches = allFields().filter(field -> pattern.test(fields.copyOfName(field))).toList();
    }
    ScanOptions.writeHead(out, 0, 2 * matches.size());
    matches.forEach(field -> write(field, Shown.BOTH));
  }

  void random(RespRequest request) {
    if (request.arguments() > 2) {
      sample(request);
    } else if (load()) {
      fields.writeName(anyField(), out);
    } else {
      replies.nil();
    }
  }

  /** A negative count allows repeats. */
  private void sample(RespRequest request) {
    long count = request.integer(2);
    boolean withValues = request.arguments() > 3;
    if (withValues && (request.arguments() > 4 || !request.is(3, "WITHVALUES"))) {
      throw RespError.syntax();
    }
    if (count < -Request.MAX_ARGUMENTS) {
      throw new RespError("-ERR value is out of range; use -" + Request.MAX_ARGUMENTS + " or more");
    }
    int[] picked = load() ? pick(count) : new int[0];
    boolean inPairs = withValues && replies.isResp3();
    Resp.array(out, withValues && !inPairs ? 2 * picked.length : picked.length);
    for (int field : picked) {
      if (inPairs) {
        Resp.array(out, 2);
      }
      write(field, withValues ? Shown.BOTH : Shown.NAMES);
    }
  }

  private int[] pick(long count) {
    if (count >= fields.size()) {
      return IntStream.range(0, fields.size()).toArray();
    }
    IntStream draws = IntStream.generate(this::anyField);
    return (count < 0 ? draws : draws.distinct()).limit(Math.abs(count)).toArray();
  }

  private int anyField() {
    return ThreadLocalRandom.current().nextInt(fields.size());
  }

  private Stream<Integer> allFields() {
    return IntStream.range(0, fields.size()).boxed();
  }

  private boolean load() {
    boolean found = keys.read(0, ValueType.HASH);
    fields.load(keys.draft());
    keys.markUsed();
    return found;
  }

  private void write(int field, Shown shown) {
    if (shown != Shown.VALUES) {
      fields.writeName(field, out);
    }
    if (shown != Shown.NAMES) {
      fields.writeValue(field, out);
    }
    replies.checkSize();
  }

  private void writeValue(int field) {
    if (field == Fields.ABSENT) {
      replies.nil();
    } else {
      fields.writeValue(field, out);
    }
  }
}
