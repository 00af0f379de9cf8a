package dev.ringway.pool;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.Routing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The keys of one link whose write or delete failed. A cache does better to drop them, since they
 * may hold what the client meant to replace, or be given it late. Best effort, and bounded.
 */
final class Regrets {
  private static final long NO_FLUSH = Long.MAX_VALUE;
  private static final int WORTH_COMPACTING = 512;

  private final DoomedKeys doomed;

  // The keys of unanswered writes, back to back, each with its request's position and its own end.
  private final Output watched = new Output();
  private long[] positions = new long[64];
  private int[] ends = new int[positions.length];
  private int first;
  private int count;

  /** The position of the last unanswered flush. */
  private long flush = NO_FLUSH;

  Regrets(DoomedKeys doomed) {
    this.doomed = doomed;
  }

  void watchFlush(long position) {
    flush = position;
  }

  void watchIfOverwriting(KeyList write, long position) {
    if (isFlush(write)) {
      watchFlush(position);
    }
    Request whole = write.whole();
    for (int key = 0, keys = whole.overwrites() ? write.keys() : 0; key < keys; key++) {
      int argument = write.keyArgument(key);
      watch(whole.bytes(), whole.offset(argument), whole.length(argument), position);
    }
  }

  void watch(byte[] key, int offset, int length, long position) {
    if (count == positions.length) {
      positions = Arrays.copyOf(positions, 2 * count);
      ends = Arrays.copyOf(ends, 2 * count);
    }
    watched.write(key, offset, length);
    positions[count] = position;
    ends[count++] = watched.size();
  }

  void answeredBefore(long position) {
    if (flush < position) {
      flush = NO_FLUSH;
    }
    while (first < count && positions[first] < position) {
      first++;
    }
    compact();
  }

  private void compact() {
    if (first == 0 || (first < count && (first < WORTH_COMPACTING || 2 * first <= count))) {
      return;
    }
    int dropped = ends[first - 1];
    count -= first;
    for (int i = 0; i < count; i++) {
      positions[i] = positions[first + i];
      ends[i] = ends[first + i] - dropped;
    }
    first = 0;
    System.arraycopy(watched.bytes(), dropped, watched.bytes(), 0, watched.size() - dropped);
    watched.truncate(watched.size() - dropped);
  }

  /** Dooms the keys of the unanswered writes before this position, and returns the new ones. */
  List<byte[]> lostBefore(long position) {
    if (flush < position) {
      flush = NO_FLUSH;
      doomed.addEveryKey();
    }
    List<byte[]> lost = new ArrayList<>();
    for (; first < count && positions[first] < position; first++) {
      byte[] key =
          Arrays.copyOfRange(watched.bytes(), first == 0 ? 0 : ends[first - 1], ends[first]);
      if (doomed.add(key)) {
        lost.add(key);
      }
    }
    compact();
    return lost;
  }

  void refused(KeyList write) {
    if (isFlush(write)) {
      doomed.addEveryKey();
    } else if (write.whole().overwrites()) {
      for (int key = 0; key < write.keys(); key++) {
        doomed.add(write.whole().copyOf(write.keyArgument(key)));
      }
    }
  }

  static boolean isFlush(KeyList request) {
    return request.keys() == 0 && request.whole().routing() == Routing.EVERY_ALL_OK;
  }
}
