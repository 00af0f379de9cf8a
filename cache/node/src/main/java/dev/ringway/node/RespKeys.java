package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespCommand;
import dev.ringway.protocol.RespRequest;
import java.util.Locale;
import java.util.function.Consumer;

/** The RESP commands on keys, whatever their values. */
final class RespKeys {
  private final Keyspace keys;
  private final Output out;
  private final Replies replies;

  RespKeys(Keyspace keys, Output out, Replies replies) {
    this.keys = keys;
    this.out = out;
    this.replies = replies;
  }

  /** Counts the request's keys that exist, and does something to each. */
  void count(RespRequest request, Consumer<Keyspace> toEachFound) {
    keys.locks().lockAllKeys();
    int found = 0;
    for (int key = 0; key < request.keys(); key++) {
      if (keys.findAny(key)) {
        toEachFound.accept(keys);
        found++;
      }
    }
    Resp.integer(out, found);
  }

  void type() {
    out.writeLine(
        keys.findAny(0) ? "+" + keys.item().type().name().toLowerCase(Locale.ROOT) : "+none");
  }

  void memory(RespRequest request) {
    if (!request.is(1, "USAGE") || request.arguments() < 3) {
      throw new RespError("-ERR unknown subcommand or no key; use MEMORY USAGE key");
    }
    if (request.arguments() > 3
        && !(request.arguments() == 5 && request.is(3, "SAMPLES") && request.integer(4) >= 0)) {
      throw RespError.syntax();
    }
    keys.findArgument(2);
    if (keys.acceptAnyType()) {
      Resp.integer(out, keys.item().itemBytes());
    } else {
      replies.nil();
    }
  }

  void size() {
    Resp.integer(out, keys.databases().size(keys.database()).items());
  }

  void flush(RespRequest request) {
    boolean plain = request.arguments() == 1;
    if (!plain
        && !(request.arguments() == 2 && (request.is(1, "SYNC") || request.is(1, "ASYNC")))) {
      throw RespError.syntax();
    }
    boolean isOfAll = request.command() == RespCommand.FLUSHALL;
    if (isOfAll) {
      keys.databases().clearAll();
    } else {
      keys.databases().clear(keys.database());
    }
    // A node that is emptied to join a ring must not lose the keys that it then gets.
    if (isOfAll || keys.database() == 0) {
      keys.cancelDelayedFlush();
    }
    Resp.ok(out);
  }
}
