package dev.ringway.ring.change;

/** How far a change has come. A key is <i>moving</i> if its source and destination differ. */
public enum Step {
  /** Parties use the source, while leftovers of the key are removed from the destination. */
  PREPARE,
  /** Parties turn to the handover, which passes commands to the source. */
  GATHER,
  /** The handover moves the key before any command on it, and sweeps the rest. */
  MOVE,
  /** Parties turn to the destination, to which the handover passes commands. */
  RELEASE;

  boolean isBeforeMove() {
    return this == PREPARE || this == GATHER;
  }
}
