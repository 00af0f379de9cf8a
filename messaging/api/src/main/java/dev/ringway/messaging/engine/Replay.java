package dev.ringway.messaging.engine;

import java.util.List;

/** A replayed message for one subscription, which can be reached only through its topic. */
@SuppressWarnings("ArrayRecordComponent")
record Replay(String subscription, byte[] message) {
  byte[] encode() {
    return Frame.REPLAY.write(new long[0], List.of(subscription), message);
  }

  static Replay decode(byte[] bytes) {
    return Frame.REPLAY.read(bytes, in -> new Replay(Frame.text(in), Frame.rest(in)));
  }
}
