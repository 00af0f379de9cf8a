package dev.ringway.client;

import static java.util.Objects.requireNonNull;

import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.Reply;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The work of a call on one key. It runs on the I/O thread and ends once, by its reply or by a
 * failure. Other threads read its result only after its {@link Call} has ended.
 */
abstract class Step implements ReplyListener {
  private static final Pattern UNKNOWN_WORDS =
      Pattern.compile("(?i)^ERROR|syntax error|\\beval\\b");

  final byte[] key;

  private @Nullable Call<?> call;
  private @Nullable String failure;
  private boolean hasEnded;

  Step(byte[] key) {
    this.key = key;
  }

  /** Sends its next request. It is called again after {@link Dispatcher#later}. */
  abstract void send(Dispatcher dispatcher, int slot);

  /** How much memory it holds while it waits. */
  int bytes() {
    return key.length;
  }

  /** Takes a reply that is no error. */
  void answered(Reply reply) {
    end();
  }

  /** Takes the value from a {@link Dispatcher#read}, lent for this call. */
  void found(byte[] bytes, int offset, int length) {
    end();
  }

  void missed() {
    end();
  }

  /** Is told once that it has ended, in whatever way. */
  void ended() {
    requireNonNull(call).stepEnded();
  }

  @Override
  public void replied(Reply reply) {
    if (reply.isError()) {
      failed(refusalIn(reply));
    } else if (!hasEnded) {
      answered(reply);
    }
  }

  static String refusalIn(Reply error) {
    String text = error.toString();
    return "the server refused: "
        + text
        + (UNKNOWN_WORDS.matcher(text).find()
            ? ". Check that the client is built for this kind of server: nodes, memcached or redis"
            : "");
  }

  @Override
  public final void failed(String reason) {
    if (!hasEnded) {
      failure = reason;
      end();
    }
  }

  final void end() {
    if (!hasEnded) {
      hasEnded = true;
      ended();
    }
  }

  final void joinTo(Call<?> whole) {
    call = whole;
  }

  final boolean hasEnded() {
    return hasEnded;
  }

  final @Nullable String failure() {
    return failure;
  }

  final void requireSuccess() {
    if (failure != null) {
      throw new CacheUnavailableException(failure);
    }
  }
}
