package dev.ringway.node.restart;

/** Keeps a node from starting. The message names the cause and the fix. */
public final class SnapshotException extends IllegalArgumentException {
  SnapshotException(String message) {
    super(message);
  }
}
