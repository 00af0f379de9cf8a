package dev.ringway.insight;

import java.util.Arrays;

/** The block that is being written. Guarded by the log's lock. */
final class Recording {
  static final int EVENTS = 8192;

  private long[] entries = new long[64];
  private int length;
  private int startSecond;
  private Reads readsBefore = Reads.NONE;

  void begin(int second, Reads readsSoFar) {
    length = 0;
    startSecond = second;
    readsBefore = readsSoFar;
  }

  int startSecond() {
    return startSecond;
  }

  boolean isFull() {
    return length == 2 * EVENTS;
  }

  void add(long id, long event) {
    if (length == entries.length) {
      entries = Arrays.copyOf(entries, 2 * length);
    }
    entries[length++] = id;
    entries[length++] = event;
  }

  Block toBlock(int level, Reads readsSoFar) {
    return new Block(
        startSecond, level, readsSoFar.since(readsBefore), Arrays.copyOf(entries, length));
  }
}
