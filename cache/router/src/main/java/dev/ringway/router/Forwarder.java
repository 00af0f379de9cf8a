package dev.ringway.router;

import dev.ringway.protocol.Request;

/** Takes the requests of a client that are about data. */
interface Forwarder<R extends Request> {
  /** Called before each batch of requests. */
  void refresh();

  /** Whether the request can go now. If not, the client is paused and offers it again later. */
  boolean admits(R request, ReplyQueue replies);

  /** The call is answered exactly once, perhaps before this returns. */
  void dispatch(R request, Call call);

  /** Instead of {@link #dispatch}, for a request whose bytes last until its errand has run. */
  Errand prepare(R request, Call call);

  /** Whether the client is between a WATCH or MULTI and its EXEC. */
  default boolean isInTransaction() {
    return false;
  }

  /** The client is gone. */
  default void closed() {}
}
