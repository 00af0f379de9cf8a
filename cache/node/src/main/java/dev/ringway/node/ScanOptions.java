package dev.ringway.node;

import dev.ringway.protocol.Decimals;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespCommand;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.ValueType;
import java.util.function.Predicate;

/** What SCAN and HSCAN take after their cursor. */
record ScanOptions(Predicate<byte[]> pattern, Predicate<ValueType> types, int count) {
  private static final int DEFAULT_COUNT = 10;

  static ScanOptions read(RespRequest request, int first) {
    long count = DEFAULT_COUNT;
    Predicate<byte[]> pattern = key -> true;
    Predicate<ValueType> types = type -> true;
    for (int option = first; option < request.arguments(); option += 2) {
      int value = option + 1;
      if (value == request.arguments()) {
        throw RespError.syntax();
      } else if (request.is(option, "MATCH")) {
        pattern = new Glob(request.copyOf(value));
      } else if (request.is(option, "TYPE") && request.command() == RespCommand.SCAN) {
        types = type -> request.is(value, type.name());
      } else if (request.is(option, "COUNT") && request.integer(value) > 0) {
        count = request.integer(value);
      } else {
        throw RespError.syntax();
      }
    }
    return new ScanOptions(pattern, types, (int) Math.min(count, Integer.MAX_VALUE));
  }

  static long cursor(RespRequest request, int argument) {
    try {
      long cursor =
          Decimals.parseUnsigned(
              request.bytes(), request.offset(argument), request.length(argument));
      return cursor < 0 ? Long.MAX_VALUE : cursor;
    } catch (Decimals.NotANumber notANumber) {
      throw new RespError("-ERR invalid cursor");
    }
  }

  /** Writes a reply up to its elements. */
  static void writeHead(Output out, long nextCursor, int elements) {
    Resp.array(out, 2);
    Resp.bulk(out, Long.toString(nextCursor));
    Resp.array(out, elements);
  }
}
