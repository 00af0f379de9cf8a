package dev.ringway.router;

import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Reply;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * RESP questions to several servers that make one answer. If any fails or gets an error, the last
 * such error is the whole answer.
 */
final class Canvass {
  private final Message result;
  private final Consumer<Message> then;

  /** It begins at one for the asking itself, since a question can fail before the next is put. */
  private int open = 1;

  private @Nullable Message error;

  /** When all have ended, {@code then} gets the error or else {@code result}. */
  Canvass(Message result, Consumer<Message> then) {
    this.result = result;
    this.then = then;
  }

  /** Returns the listener for one more question, which lends a good reply to the taker. */
  ReplyListener expect(Consumer<Reply> taker) {
    open++;
    return ReplyListener.of(
        reply -> {
          if (reply.isError()) {
            fail(Reply.ofResp(reply));
          } else {
            taker.accept(reply);
          }
          countDown();
        },
        reason -> {
          fail(out -> Protocol.RESP.writeError(out, reason));
          countDown();
        });
  }

  void fail(Message withError) {
    error = withError;
  }

  void allAreAsked() {
    countDown();
  }

  private void countDown() {
    if (--open == 0) {
      then.accept(error != null ? error : result);
    }
  }
}
