package dev.ringway.node;

import dev.ringway.protocol.RespRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The four ways in which RESP states an expiry, under the names of SET's options. */
enum ExpiryUnit {
  EX(1000, true),
  PX(1, true),
  EXAT(1000, false),
  PXAT(1, false);

  private static final List<ExpiryUnit> ALL = List.of(values());

  private final long millis;
  private final boolean fromNow;

  ExpiryUnit(long millis, boolean fromNow) {
    this.millis = millis;
    this.fromNow = fromNow;
  }

  static @Nullable ExpiryUnit named(RespRequest request, int argument) {
    for (int i = 0; i < ALL.size(); i++) {
      if (request.is(argument, ALL.get(i).name())) {
        return ALL.get(i);
      }
    }
    return null;
  }

  /** The Unix milliseconds that an argument stands for. They may lie in the past. */
  long read(RespRequest request, int argument, long now) {
    try {
      return Math.addExact(
          Math.multiplyExact(request.integer(argument), millis), fromNow ? now : 0);
    } catch (ArithmeticException overflow) {
      throw invalid(request);
    }
  }

  /** Like {@link #read}, for the commands that take only a positive number. */
  long readPositive(RespRequest request, int argument, long now) {
    if (request.integer(argument) <= 0) {
      throw invalid(request);
    }
    return read(request, argument, now);
  }

  /** A time in this unit, to the nearest whole one. */
  long express(long expiresAt, long now) {
    long value = fromNow ? Math.max(0, expiresAt - now) : expiresAt;
    return Long.divideUnsigned(value + millis / 2, millis);
  }

  private static RespError invalid(RespRequest request) {
    return new RespError(
        "-ERR invalid expire time in '" + request.command().lowerCaseName() + "' command");
  }
}
