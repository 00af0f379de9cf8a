package dev.ringway.router;

import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Reply;
import org.jspecify.annotations.Nullable;

/**
 * One request's place in its client's {@link ReplyQueue}. Whoever answers it writes between {@link
 * #begin} and {@link #end}, and then lets go of it: the queue uses it again.
 */
final class Call implements ReplyListener {
  private final ReplyQueue queue;
  private byte @Nullable [] replyOnFailure;

  boolean silent;
  int requestBytes;

  /** Whether it is the last of the requests that arrived together. */
  boolean endsRead;

  /** The reply, while it waits for earlier ones. */
  @Nullable Output parked;

  Call(ReplyQueue queue) {
    this.queue = queue;
  }

  void reset(boolean isSilent, int bytes) {
    silent = isSilent;
    requestBytes = bytes;

    replyOnFailure = null;
    endsRead = false;
  }

  /** What the client gets if the server fails; null for an error. */
  void answerFailureWith(byte @Nullable [] reply) {
    replyOnFailure = reply;
  }

  Output begin() {
    return queue.begin(this);
  }

  void end() {
    queue.end(this);
  }

  @Override
  public void replied(Reply reply) {
    reply.writeTo(begin());
    end();
  }

  @Override
  public void failed(String reason) {
    if (replyOnFailure != null) {
      begin().write(replyOnFailure);
    } else {
      queue.protocol().writeError(begin(), reason);
    }
    end();
  }
}
