package dev.ringway.pool;

import dev.ringway.protocol.Reply;

/** Learns how one request ended. Exactly one method is called, once, on the link's loop. */
public interface ReplyListener {
  /** The reply is lent for this call only. */
  void replied(Reply reply);

  /** No reply will come. A write may or may not have taken effect, and is never sent again. */
  void failed(String reason);
}
