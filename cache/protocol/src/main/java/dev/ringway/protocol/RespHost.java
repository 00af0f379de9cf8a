package dev.ringway.protocol;

/**
 * A node or a router, as one {@link RespConversation} sees it. The conversation keeps the client's
 * state; the host gets WATCH and EXEC as requests about data.
 */
public interface RespHost {
  int databases();

  RespVocabulary vocabulary();

  /** What this connection's transaction may hold. */
  Allowance allowance();

  /** About what the heap spends on a queued command besides its bytes. */
  default int bytesPerQueuedCommand() {
    return 32;
  }

  /**
   * Answers a subcommand of CLIENT about other connections, or their writes. False, with no reply,
   * if it is none.
   */
  boolean answerAboutOthers(RespRequest request, Output out);

  /** Forgets the keys that this connection watches. */
  void unwatch();

  /** Forgets what else it keeps for this connection, for RESET. */
  default void reset() {}
}
