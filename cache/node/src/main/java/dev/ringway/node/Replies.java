package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.RespVersion;

/** Writes what depends on the RESP version of the client that a thread is serving. */
final class Replies {
  private final Output out;
  private RespVersion version = RespVersion.RESP2;

  Replies(Output out) {
    this.out = out;
  }

  void speak(RespVersion wanted) {
    if (version != wanted) { // A store on each request would pay the GC's barrier.
      version = wanted;
    }
  }

  boolean isResp3() {
    return version == RespVersion.RESP3;
  }

  void nil() {
    version.nil(out);
  }

  void map(int pairs) {
    version.map(out, pairs);
  }

  /** Ends a command, which must not have changed anything, if its reply has grown too large. */
  void checkSize() {
    if (out.size() > Keyspace.MAX_REPLY_BYTES) {
      throw RespError.replyTooLarge();
    }
  }
}
