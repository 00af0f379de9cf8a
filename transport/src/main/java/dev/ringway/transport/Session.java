package dev.ringway.transport;

/** The conversation on one connection. Every call comes on that connection's loop. */
public interface Session {
  /**
   * Takes the bytes that have arrived. The array is lent for this call only.
   *
   * @return the index after the last byte used. The rest is offered again, with what follows it. An
   *     index past {@code to} discards that much of what is still to come.
   */
  int received(byte[] bytes, int from, int to);

  /** The peer will send no more, and all that it sent has been offered. */
  void inputEnded();

  /** The connection is about to be closed for this reason; the session may tell its peer. */
  default void refused(String reason) {}

  /** The same, when the session may have been offered nothing. The byte is the first, or 0. */
  default void refused(String reason, int firstByte) {
    refused(reason);
  }

  /** TLS has failed on a dialled connection, for this cause. {@link #closed} follows. */
  default void broken(String cause) {}

  /** Whether it will itself finish the connection after {@link #refused}, when it has sent all. */
  default boolean owesReplies() {
    return false;
  }

  /** Whether it owes no reply, and its peer has begun nothing that spans several requests. */
  default boolean isAtRest() {
    return true;
  }

  default void closed() {}
}
