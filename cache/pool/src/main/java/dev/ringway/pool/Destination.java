package dev.ringway.pool;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Message;

/** Where a route leads. A listener may learn of a failure before the call returns. */
public interface Destination {
  /** Sends a client's request. */
  void send(KeyList request, ReplyListener listener);

  /** Sends a client's write whose outcome nobody will learn. */
  void sendAndForget(KeyList write);

  /** Sends a request of Ringway's own. */
  void ask(Message request, ReplyListener listener);

  /** Whether the server has left requests unanswered past their deadline. */
  boolean isSilent();
}
