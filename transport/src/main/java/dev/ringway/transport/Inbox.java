package dev.ringway.transport;

import io.netty.buffer.ByteBuf;

/** The bytes of one connection that have arrived and that its session has not used yet. */
final class Inbox {
  private static final int MAX_BYTES = 1 << 30;

  /** Arrays up to this length are not counted against the budget. */
  private static final int FREE_BYTES = 2 * Loop.READ_BYTES;

  /** A counted array is at most this many times as long as what it holds. */
  private static final int MOST_SLACK = 16;

  private static final byte[] NONE = {};

  private final Loop loop;

  private byte[] bytes = NONE;
  private int from;
  private int to;
  private int toDiscard;

  /** Of the last array that was emptied. A peer tends to repeat its sizes. */
  private int lastLength;

  Inbox(Loop loop) {
    this.loop = loop;
  }

  int size() {
    return to - from;
  }

  /** Whether no part of a request is here, or still to be discarded. */
  boolean isBetweenRequests() {
    return from == to && toDiscard == 0;
  }

  /** Takes up to one read space of {@code arrived}; false if there is no memory for it. */
  boolean fill(ByteBuf arrived, boolean limitedByBudget) {
    if (toDiscard > 0) {
      int discarded = Math.min(toDiscard, arrived.readableBytes());
      arrived.skipBytes(discarded);
      toDiscard -= discarded;
    }
    int length = Math.min(arrived.readableBytes(), Loop.READ_BYTES);
    if (bytes.length == 0) {
      bytes = loop.readSpace();
    } else if (length > bytes.length - to && !makeRoom(length, limitedByBudget)) {
      return false;
    }
    arrived.readBytes(bytes, to, length);
    to += length;
    return true;
  }

  void offerTo(Session session) {
    if (from < to) {
      int used = session.received(bytes, from, to);
      toDiscard = Math.max(0, used - to);
      from = Math.min(used, to);
    }
  }

  /** Gives up what other connections need: the loop's read space, or an emptied array. */
  void settle() {
    if (from == to) {
      lastLength = charge(bytes) > 0 ? SpareArrays.lengthFor(to) : lastLength;
      clear();
    } else if (bytes == loop.readSpace()
        || (charge(bytes) > 0 && size() < bytes.length / MOST_SLACK)) {
      moveTo(loop.spareArrays().take(size()));
    }
  }

  void clear() {
    replace(NONE);
    from = 0;
    to = 0;
  }

  private boolean makeRoom(int length, boolean limitedByBudget) {
    int needed = size() + length;
    if (needed > MAX_BYTES) {
      return false;
    }
    // Sliding down pays only if it frees as much as it copies.
    if (needed <= bytes.length && from >= size()) {
      moveTo(bytes);
      return true;
    }
    int grown = SpareArrays.lengthFor(Math.min(MAX_BYTES, Math.max(needed, 2 * size())));
    // Doubling would copy a large message once more.
    int expected = (int) Math.min(lastLength, (long) MOST_SLACK * Integer.highestOneBit(needed));
    if (expected > grown
        && needed > Loop.READ_BYTES
        && !loop.budget().isTight()
        && loop.budget().hasRoomFor(expected)) {
      grown = expected;
    } else if (limitedByBudget
        && grown > FREE_BYTES
        && !loop.budget().hasRoomFor(grown - charge(bytes))) {
      return false;
    }
    moveTo(loop.spareArrays().take(grown));
    return true;
  }

  private void moveTo(byte[] target) {
    System.arraycopy(bytes, from, target, 0, size());
    to = size();
    from = 0;
    if (target != bytes) {
      replace(target);
    }
  }

  private void replace(byte[] target) {
    int change = charge(target) - charge(bytes);
    if (change != 0) {
      loop.budget().add(change);
    }
    if (bytes != loop.readSpace()) {
      loop.spareArrays().give(bytes);
    }
    bytes = target;
  }

  private static int charge(byte[] array) {
    return array.length > FREE_BYTES ? array.length : 0;
  }
}
