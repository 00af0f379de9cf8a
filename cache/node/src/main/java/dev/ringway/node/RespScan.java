package dev.ringway.node;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Listing;
import java.util.List;
import java.util.function.Predicate;

/** SCAN. Its cursor is the store's position. */
final class RespScan {
  private static final int DEFAULT_COUNT = 10;

  private final Keyspace keys;
  private final Output out;

  RespScan(Keyspace keys, Output out) {
    this.keys = keys;
    this.out = out;
  }

  void run(RespRequest request) {
    long position = cursor(request);
    long count = DEFAULT_COUNT;
    Predicate<byte[]> pattern = key -> true;
    boolean wantsStrings = true;
    for (int option = 2; option < request.arguments(); option += 2) {
      if (option + 1 == request.arguments()) {
        throw RespError.syntax();
      } else if (request.is(option, "MATCH")) {
        pattern = new Glob(request.copyOf(option + 1));
      } else if (request.is(option, "TYPE")) {
        wantsStrings = request.is(option + 1, "STRING");
      } else if (request.is(option, "COUNT") && request.integer(option + 1) > 0) {
        count = request.integer(option + 1);
      } else {
        throw RespError.syntax();
      }
    }
    keys.guard().check();
    write(
        wantsStrings
            ? keys.scan(position, (int) Math.min(count, Integer.MAX_VALUE))
            : new Listing(List.of(), 0),
        pattern);
  }

  private void write(Listing listing, Predicate<byte[]> pattern) {
    List<byte[]> matches =
        listing.entries().stream().map(Listing.Entry::key).filter(pattern).toList();
    Resp.array(out, 2);
    Resp.bulk(out, Long.toString(listing.next()));
    Resp.array(out, matches.size());
    for (byte[] key : matches) {
      Resp.bulk(out, key, 0, key.length);
    }
  }

  private static long cursor(RespRequest request) {
    try {
      long cursor = Decimals.parseUnsigned(request.bytes(), request.offset(1), request.length(1));
      return cursor < 0 ? Long.MAX_VALUE : cursor;
    } catch (Decimals.NotANumber notANumber) {
      throw new RespError("-ERR invalid cursor");
    }
  }
}
