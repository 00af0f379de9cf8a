package dev.ringway.store;

/**
 * Learns of every change to a {@link Store}'s items: a put, a removal, an eviction, the freeing of
 * an expired item, and a new expiry, version or mark.
 *
 * <p>It is called on any thread, while the keys are locked. So whoever hears of a change and then
 * seeks the key finds it changed. It must be quick, and must not use the store.
 */
public interface ChangeListener {
  /** The key, of whichever database, is lent for this call only. */
  void changed(byte[] key, int offset, int length);

  /** One database or all were emptied. */
  void cleared();
}
