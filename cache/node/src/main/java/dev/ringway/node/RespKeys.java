package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import java.util.function.Consumer;

/** The RESP commands on keys, whatever their values. */
final class RespKeys {
  private final Keyspace keys;
  private final Output out;

  RespKeys(Keyspace keys, Output out) {
    this.keys = keys;
    this.out = out;
  }

  /** Counts the request's keys that exist, and does something to each. */
  void count(RespRequest request, Consumer<Keyspace> toEachFound) {
    keys.lockAllKeys();
    int found = 0;
    for (int key = 0; key < request.keys(); key++) {
      if (keys.find(key)) {
        toEachFound.accept(keys);
        found++;
      }
    }
    Resp.integer(out, found);
  }

  void type() {
    out.writeLine(keys.find(0) ? "+string" : "+none");
  }

  void memory(RespRequest request) {
    if (!request.is(1, "USAGE") || request.arguments() < 3) {
      throw new RespError("-ERR unknown subcommand or no key; use MEMORY USAGE key");
    }
    if (request.arguments() > 3
        && !(request.arguments() == 5 && request.is(3, "SAMPLES") && request.integer(4) >= 0)) {
      throw RespError.syntax();
    }
    if (keys.findArgument(2)) {
      Resp.integer(out, keys.item().itemBytes());
    } else {
      Resp.nil(out);
    }
  }

  void size() {
    Resp.integer(out, keys.items());
  }

  void flush(RespRequest request) {
    boolean plain = request.arguments() == 1;
    if (!plain
        && !(request.arguments() == 2 && (request.is(1, "SYNC") || request.is(1, "ASYNC")))) {
      throw RespError.syntax();
    }
    keys.flushAt(0);
    Resp.ok(out);
  }
}
