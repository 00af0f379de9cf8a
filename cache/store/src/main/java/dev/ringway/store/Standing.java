package dev.ringway.store;

/** The bits of {@link StoredItem#standing}. Callers store them, so they keep their meaning. */
final class Standing {
  static final int NEW = 0;

  private static final int USES = 7;
  private static final int READ = 1 << 3;
  private static final int ESTABLISHED = 1 << 4;

  private Standing() {}

  static int of(Item item, boolean isEstablished) {
    return Math.min(item.uses(), USES)
        | (item.wasRead() ? READ : 0)
        | (isEstablished ? ESTABLISHED : 0);
  }

  static long headerBits(int standing, int mostUses) {
    return Math.min(standing & USES, mostUses) | ((standing & READ) == 0 ? 0 : Header.READ);
  }

  static boolean isEstablished(int standing) {
    return (standing & ESTABLISHED) != 0;
  }
}
