package dev.ringway.store;

/** A write to a pinned key was refused, and has changed nothing. */
public final class PinnedShareFullException extends RuntimeException {
  private static final long serialVersionUID = 1;

  PinnedShareFullException() {
    super("the pinned items have reached their share of the memory", null, false, false);
  }
}
