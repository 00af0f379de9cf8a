package dev.ringway.client;

import static java.util.Objects.requireNonNull;

import dev.ringway.protocol.Reply;
import org.jspecify.annotations.Nullable;

/**
 * Stores an entry whatever is there, in one round trip.
 *
 * <p>It stamps the entry with the token last seen, and checks that token in the same write. If it
 * was dead, so is the entry, which has still replaced the old value. A swap then renews the stamp,
 * and cannot undo a write that came in between.
 */
final class Put extends Swap {
  private final Generations generations;
  private final long keepMillis;
  private @Nullable Dispatcher dispatcher;
  private @Nullable Check check;
  private @Nullable Entry written;
  private long clearings;
  private boolean isRestamping;

  Put(byte[] key, Generations generations, Entry entry, long keepMillis) {
    super(key, generations, null, entry, keepMillis);
    this.generations = generations;
    this.keepMillis = keepMillis;
  }

  /** Returns the entry as it was last written. */
  Entry written() {
    requireSuccess();
    return isRestamping ? entry() : requireNonNull(written);
  }

  @Override
  void send(Dispatcher through, int slot) {
    if (!isRestamping) {
      dispatcher = through;
      clearings = generations.clearings();
      int home = generations.homeOf(through, slot);
      written = entry().stamped(home, generations.lastToken(home));
      check = generations.check(through, home);
      through.send(slot, through.dialect().set(key, written, keepMillis), this);
    } else if (clearings == generations.clearings()) {
      super.send(through, slot);
    } else {
      // This client has invalidated the cache since, and the entry is to stay dead.
      end();
    }
  }

  @Override
  public void replied(Reply reply) {
    if (reply.isError() && !isRestamping) {
      dropOldValue(refusalIn(reply));
    } else {
      super.replied(reply);
    }
  }

  /** A server that is full, or takes less than the client does, keeps the value to be replaced. */
  private void dropOldValue(String refusal) {
    requireNonNull(dispatcher)
        .later(
            new Delete(key) {
              @Override
              void ended() {
                Put.this.failed(refusal);
              }
            });
  }

  @Override
  void answered(Reply reply) {
    if (isRestamping) {
      super.answered(reply);
    } else {
      requireNonNull(check).then(this, this::confirmStamp);
    }
  }

  private void confirmStamp() {
    Entry sent = requireNonNull(written);
    if (sent.token() != 0 && sent.token() == requireNonNull(check).token()) {
      end();
    } else {
      isRestamping = true;
      restamp(sent);
      requireNonNull(dispatcher).later(this);
    }
  }
}
