package dev.ringway.pool;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Message;
import java.util.List;

/** Where a route leads. A listener may learn of a failure before the call returns. */
public interface Destination {
  /** Sends a client's request. */
  void send(KeyList request, ReplyListener listener);

  /** Sends a client's write whose outcome nobody will learn. */
  void sendAndForget(KeyList write);

  /**
   * Sends all of the requests with no other between them, or none. The listener learns how each one
   * ended, in order.
   */
  void sendTogether(List<? extends KeyList> requests, ReplyListener listener);

  /** Sends a request of Ringway's own. */
  void ask(Message request, ReplyListener listener);

  /** Whether the server has left requests unanswered past their deadline. */
  boolean isSilent();

  /**
   * Returns a number that stays the same for as long as the server keeps the state of the present
   * connection, and never comes back afterwards.
   */
  long connectionsLost();
}
