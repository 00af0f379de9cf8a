package dev.ringway.handover.survey;

/**
 * Work on one whole server. Each call blocks, and throws {@link AccessException} if the server
 * fails, refuses, or is silent for some seconds, or if the thread is interrupted. For one thread.
 */
public interface ServerAccess extends AutoCloseable {
  /** Takes one key, which is lent for this call. It may block, and may throw to end the listing. */
  interface KeyVisitor {
    void visit(int database, byte[] bytes, int offset, int length);
  }

  /** Returns about how many keys of the pool the server holds, at once. */
  long countKeys();

  /** Visits, at least once, each key of the pool that is there throughout. Leaves markers out. */
  void listKeys(KeyVisitor visitor);

  /** Ends the parties' connections that announced an earlier epoch, where the server can. */
  void cutOff(long epoch);

  /** Deletes every key of the pool, and the marker. */
  void empty();

  @Override
  void close();
}
