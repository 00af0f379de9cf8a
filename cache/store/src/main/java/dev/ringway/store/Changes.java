package dev.ringway.store;

import org.jspecify.annotations.Nullable;

/** Tells the listener, if there is one, of a shard's changes. The caller holds the shard's lock. */
final class Changes {
  private final byte[] storedKey = new byte[Store.MAX_KEY_BYTES];
  private volatile @Nullable ChangeListener listener;

  /** Needs no lock. */
  void listen(@Nullable ChangeListener next) {
    listener = next;
  }

  void changed(Key key) {
    ChangeListener told = listener;
    if (told != null) {
      told.changed(key.bytes, key.offset, key.length);
    }
  }

  void leaving(Item item) {
    ChangeListener told = listener;
    if (told != null) {
      item.copyKey(storedKey);
      told.changed(storedKey, 0, item.keyLength());
    }
  }

  void cleared() {
    ChangeListener told = listener;
    if (told != null) {
      told.cleared();
    }
  }
}
