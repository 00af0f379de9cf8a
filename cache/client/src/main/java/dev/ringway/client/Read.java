package dev.ringway.client;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Reads an entry, and finds out whether its generation still vouches for it. */
final class Read<K> extends Step {
  final K userKey;

  /** For the {@link NearCopies}. */
  @Nullable Object ticket;

  private final Generations generations;
  private @Nullable Dispatcher dispatcher;
  private @Nullable Check check;
  private @Nullable Entry entry;
  private boolean isCheckYounger;
  private boolean isCurrent;

  Read(K userKey, byte[] key, Generations generations) {
    super(key);
    this.userKey = userKey;
    this.generations = generations;
  }

  /** Returns what the server holds, even if that no longer counts. */
  @Nullable Entry seen() {
    return entry;
  }

  /** Returns the entry, unless the read failed or the whole cache was invalidated since. */
  @Nullable Entry current() {
    return failure() == null && isCurrent ? entry : null;
  }

  @Override
  void send(Dispatcher through, int slot) {
    dispatcher = through;
    if (entry == null) {
      check = generations.check(through, generations.homeOf(through, slot));
      through.read(slot, this);
    } else {
      isCheckYounger = true;
      judgeBy(generations.check(through, entry.generation()), entry);
    }
  }

  @Override
  void found(byte[] bytes, int offset, int length) {
    Entry found = Entry.parse(bytes, offset, length);
    entry = found;
    if (found.token() == 0) {
      end();
    } else if (found.generation() == requireNonNull(check).index) {
      judgeBy(check, found);
    } else {
      // It was written under an earlier ring, and takes a second round trip.
      requireNonNull(dispatcher).later(this);
    }
  }

  private void judgeBy(Check vouching, Entry found) {
    if (vouching.hasEnded() && vouching.failure() == null) {
      isCurrent = vouching.token() == found.token();
      if (isCurrent || isCheckYounger) {
        end();
      } else {
        // The token may have been made after the check. Only a later one can tell that it is dead.
        requireNonNull(dispatcher).later(this);
      }
    } else {
      vouching.then(this, () -> judgeBy(vouching, found));
    }
  }
}
