package dev.ringway.pool;

import dev.ringway.protocol.Reply;
import java.util.function.Consumer;

/** Learns how one request ended: by a reply or a failure, once, on the link's loop. */
public interface ReplyListener {
  ReplyListener NOBODY =
      new ReplyListener() {
        @Override
        public void replied(Reply reply) {}

        @Override
        public void failed(String reason) {}
      };

  /** For requests off the hot path, where a listener need not be reused. */
  static ReplyListener of(Consumer<Reply> onReply, Consumer<String> onFailure) {
    return new ReplyListener() {
      @Override
      public void replied(Reply reply) {
        onReply.accept(reply);
      }

      @Override
      public void failed(String reason) {
        onFailure.accept(reason);
      }
    };
  }

  /** The reply is lent for this call only. */
  void replied(Reply reply);

  /** No reply will come. A write may or may not have taken effect, and is never sent again. */
  void failed(String reason);

  /** The deadline has passed, but the server may yet answer. Returns who is to learn of that. */
  default ReplyListener timedOut(String reason) {
    failed(reason);
    return NOBODY;
  }
}
