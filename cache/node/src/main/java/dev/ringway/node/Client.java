package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.transport.Connection;

/** A client's connection, on which a reply may outlast its batch. Confined to its loop. */
sealed class Client permits RespClient {
  private final Connection connection;
  private final Counts counts;
  private boolean waiting;

  Client(Connection connection, Counts counts) {
    this.connection = connection;
    this.counts = counts;
    counts.add(Count.TOTAL_CONNECTIONS);
  }

  Connection connection() {
    return connection;
  }

  /**
   * Holds further requests back until {@link #answered}. The work begins once the replies to
   * earlier requests have been sent.
   */
  void answerLater(Runnable work) {
    waiting = true;
    connection.pause();
    connection.loop().afterReads(work);
  }

  boolean isWaiting() {
    return waiting;
  }

  void answered() {
    waiting = false;
    connection.resume();
  }

  /** Is told that requests have arrived, before they run. */
  void beforeRequests() {}

  /** Sends the output and empties it. */
  void send(Output out) {
    sendCopyOf(out);
    out.clear();
  }

  void sendCopyOf(Output out) {
    counts.add(Count.BYTES_WRITTEN, out.size());
    connection.send(out.bytes(), 0, out.size());
  }
}
