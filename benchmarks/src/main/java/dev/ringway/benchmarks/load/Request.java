package dev.ringway.benchmarks.load;

/** One write, or one read of one or more keys. A connection reuses it for batch after batch. */
public final class Request {
  /** The items before {@link #answered} have been answered. */
  final int[] items;

  int count;
  int answered;
  boolean isWrite;
  boolean mayBeRefused;

  /** Whether the header of a reply with several parts has been read. */
  boolean opened;

  Request(int keysPerRead) {
    items = new int[keysPerRead];
  }

  /** Makes this a write of the item. */
  public void write(int item) {
    isWrite = true;
    add(item);
  }

  /**
   * Makes this a write that memcached may refuse for want of memory, as it does when its LRU thread
   * falls behind. It suits a run in which the missing item counts against the server.
   */
  public void offer(int item) {
    mayBeRefused = true;
    write(item);
  }

  /** Adds an item to those that this request reads. */
  public void read(int item) {
    isWrite = false;
    add(item);
  }

  /** Notes a hit, in a protocol that leaves misses out and may reorder the rest. */
  void markAnswered(int item) {
    for (int i = answered; i < count; i++) {
      if (items[i] == item) {
        items[i] = items[answered];
        items[answered++] = item;
        return;
      }
    }
    throw new BadReplyException("a value for a key that was not asked for");
  }

  void missTheRest(Misses misses) {
    for (int i = answered; i < count; i++) {
      misses.missed(items[i]);
    }
  }

  void clear() {
    count = 0;
    answered = 0;
    opened = false;
    mayBeRefused = false;
  }

  private void add(int item) {
    items[count++] = item;
  }
}
