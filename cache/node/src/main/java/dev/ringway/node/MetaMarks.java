package dev.ringway.node;

/** What an item's marks in the store mean. Plain items have none. Snapshots keep these bits. */
final class MetaMarks {
  /** It has been invalidated, and is served only until somebody replaces it. */
  static final int STALE = 1;

  /** A client has been told to load its next value. */
  static final int WON = 2;

  private MetaMarks() {}
}
