package dev.ringway.router;

import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Resp;
import dev.ringway.protocol.RespRequest;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;

/** A key's value and the time left to it, as PTTL and DUMP gave them in one transaction. */
record Snapshot(long millisLeft, Reply dump, long takenNanos) {
  private static final long CLOCK_SLACK_MILLIS = 2;

  /** {@code askedNanos} is from before the transaction was sent. */
  static Snapshot of(Reply pttlAndDump, long askedNanos) {
    return new Snapshot(
        pttlAndDump.respElement(0).integer(), pttlAndDump.respElement(1), askedNanos);
  }

  boolean isMissing() {
    return dump.isNil();
  }

  /** Whether nothing but time has changed the key between this and a later one. */
  boolean agesInto(Snapshot later) {
    boolean expires = millisLeft != Resp.NO_EXPIRY;
    long elapsed =
        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - takenNanos) + CLOCK_SLACK_MILLIS;
    if (later.isMissing()) {
      return expires && millisLeft <= elapsed;
    }
    long aged = millisLeft - later.millisLeft;
    return expires == (later.millisLeft != Resp.NO_EXPIRY)
        && aged >= 0
        && aged <= elapsed
        && value().equals(later.value());
  }

  private ByteBuffer value() {
    return ByteBuffer.wrap(dump.bytes(), dump.start(), dump.length());
  }

  /** Returns the request that stores it under the key in an argument of another request. */
  RespRequest restoreAs(RespRequest named, int argument, boolean replaces) {
    return RespRequest.copyOf(
        out -> {
          Resp.array(out, replaces ? 5 : 4);
          Resp.bulk(out, "RESTORE");
          named.writeBulks(argument, 1, out);
          Resp.bulk(out, Resp.lifeToRestore(millisLeft));
          dump.writeTo(out);
          if (replaces) {
            Resp.bulk(out, "REPLACE");
          }
        });
  }
}
