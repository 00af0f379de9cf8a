package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.store.Cursor;
import dev.ringway.transport.Connection;

/** A client's connection, on which a reply may outlast its batch. Confined to its loop. */
sealed class Client permits RespClient {
  /** From this size on, a value does better to pass the output by. */
  static final int LARGE_VALUE_BYTES = 64 << 10;

  private final Connection connection;
  private final Counts counts;
  private boolean waiting;
  private boolean hasQueued;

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

  /**
   * Queues the output and the found item's value, and empties the output. Neither can be taken
   * back, and they leave with what is written next.
   */
  void queueWithValue(Output out, Cursor item) {
    counts.add(Count.BYTES_WRITTEN, (long) out.size() + item.valueLength());
    connection.queue(out.bytes(), 0, out.size());
    connection.queue(item::copyValue, item.valueLength());
    out.clear();
    hasQueued = true;
  }

  boolean hasQueued() {
    return hasQueued;
  }

  /** Sends the output and empties it. */
  void send(Output out) {
    hasQueued = false;
    sendCopyOf(out);
    out.clear();
  }

  void sendCopyOf(Output out) {
    counts.add(Count.BYTES_WRITTEN, out.size());
    connection.send(out.bytes(), 0, out.size());
  }
}
