package dev.ringway.node;

import dev.ringway.protocol.RespCommand;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Store;
import org.jspecify.annotations.Nullable;

/** The options of the last SET or GETEX that was read. Reused, so that a SET allocates nothing. */
final class SetOptions {
  boolean onlyIfAbsent;
  boolean onlyIfPresent;
  boolean returnsOldValue;
  boolean keepsExpiry;
  boolean persists;

  /** The argument that the old value must equal, or 0. */
  int expectedValue;

  private @Nullable ExpiryUnit unit;
  private int time;

  /** Reads the arguments from {@code first} on. */
  void read(RespRequest request, int first) {
    onlyIfAbsent = false;
    onlyIfPresent = false;
    returnsOldValue = false;
    keepsExpiry = false;
    persists = false;
    expectedValue = 0;
    boolean isSet = request.command() == RespCommand.SET;
    unit = null;
    for (int at = first; at < request.arguments(); at++) {
      ExpiryUnit named = ExpiryUnit.named(request, at);
      if (named != null && (unit == null || unit == named) && at + 1 < request.arguments()) {
        unit = named;
        time = ++at;
      } else if (isSet
          && expectedValue == 0
          && request.is(at, "IFEQ")
          && at + 1 < request.arguments()) {
        expectedValue = ++at;
      } else if (isSet) {
        readFlagOfSet(request, at);
      } else if (request.is(at, "PERSIST")) {
        persists = true;
      } else {
        throw RespError.syntax();
      }
    }
    int conditions = (onlyIfAbsent ? 1 : 0) + (onlyIfPresent ? 1 : 0) + (expectedValue > 0 ? 1 : 0);
    if (conditions > 1 || (unit != null && (keepsExpiry || persists))) {
      throw RespError.syntax();
    }
  }

  long expiresAt(RespRequest request, long now) {
    return unit == null ? Store.NEVER : unit.readPositive(request, time, now);
  }

  private void readFlagOfSet(RespRequest request, int argument) {
    if (request.is(argument, "NX")) {
      onlyIfAbsent = true;
    } else if (request.is(argument, "XX")) {
      onlyIfPresent = true;
    } else if (request.is(argument, "GET")) {
      returnsOldValue = true;
    } else if (request.is(argument, "KEEPTTL")) {
      keepsExpiry = true;
    } else {
      throw RespError.syntax();
    }
  }
}
