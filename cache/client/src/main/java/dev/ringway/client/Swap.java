package dev.ringway.client;

import static java.util.Objects.requireNonNull;

import dev.ringway.protocol.Reply;
import org.jspecify.annotations.Nullable;

/** Stores an entry only in place of the one expected, or only if there is none. */
class Swap extends Step {
  private final Generations generations;
  private final long keepMillis;
  private @Nullable Entry expected;
  private Entry entry;
  private Dialect.@Nullable Exchange exchange;
  private @Nullable Dispatcher dispatcher;
  private int home;
  private long homeToken;
  private boolean isStored;

  /** An entry that has no stamp gets the home generation's. */
  Swap(
      byte[] key, Generations generations, @Nullable Entry expected, Entry entry, long keepMillis) {
    super(key);
    this.generations = generations;
    this.expected = expected;
    this.entry = entry;
    this.keepMillis = keepMillis;
  }

  /** Returns whether the expected entry was there, or throws if that is unknown. */
  final boolean isStored() {
    requireSuccess();
    return isStored;
  }

  /** Returns the entry, with the stamp that it was given. */
  final Entry entry() {
    return entry;
  }

  /** Stamps another entry with a token that was read before this step ended. */
  final Entry stamp(Entry other) {
    return homeToken != 0 ? other.stamped(home, homeToken) : other.stampedLike(entry);
  }

  @Override
  final int bytes() {
    return key.length + entry.length() + (expected == null ? 0 : expected.length());
  }

  @Override
  void send(Dispatcher through, int slot) {
    dispatcher = through;
    if (exchange == null) {
      if (homeToken == 0) {
        home = generations.homeOf(through, slot);
        homeToken = generations.lastToken(home);
      }
      if (entry.token() == 0 && homeToken == 0) {
        establishHome(through);
        return;
      }
      entry = entry.token() == 0 ? stamp(entry) : entry;
      exchange = through.dialect().swap(key, expected, entry, keepMillis);
    }
    through.send(slot, exchange, this);
  }

  private void establishHome(Dispatcher through) {
    Check check = generations.establish(through, home);
    check.then(
        this,
        () -> {
          homeToken = check.token();
          through.later(this);
        });
  }

  /** Makes the next {@link #send} replace an entry with a copy that is stamped anew. */
  final void restamp(Entry written) {
    expected = written;
    entry = written.stamped(0, 0);
  }

  @Override
  void answered(Reply reply) {
    Dialect.Verdict verdict = requireNonNull(exchange).replied(reply);
    if (verdict == Dialect.Verdict.GO_ON) {
      requireNonNull(dispatcher).later(this);
    } else {
      isStored = verdict == Dialect.Verdict.STORED;
      end();
    }
  }
}
