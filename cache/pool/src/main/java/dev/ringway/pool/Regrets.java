package dev.ringway.pool;

import dev.ringway.protocol.KeyList;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The keys of one link whose write or delete failed. A cache does better to drop them, since they
 * may hold what the client meant to replace, or be given it late. Best effort, and bounded.
 */
final class Regrets {
  static final int MAX_KEYS = 10_000;
  private static final int MAX_KEY_BYTES = 1024;
  private static final int WORTH_COMPACTING = 512;

  private final Set<ByteBuffer> doomed = new LinkedHashSet<>();

  // The keys of unanswered writes, back to back, each with its request's position and its own end.
  private final Output watched = new Output();
  private long[] positions = new long[64];
  private int[] ends = new int[positions.length];
  private int first;
  private int count;

  void watchIfOverwriting(KeyList write, long position) {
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
    List<byte[]> lost = new ArrayList<>();
    for (; first < count && positions[first] < position; first++) {
      byte[] key =
          Arrays.copyOfRange(watched.bytes(), first == 0 ? 0 : ends[first - 1], ends[first]);
      if (doom(key)) {
        lost.add(key);
      }
    }
    compact();
    return lost;
  }

  void refused(KeyList write) {
    for (int key = 0; key < write.keys() && doomed.size() < MAX_KEYS; key++) {
      doom(write.whole().copyOf(write.keyArgument(key)));
    }
  }

  private boolean doom(byte[] key) {
    return doomed.size() < MAX_KEYS
        && key.length <= MAX_KEY_BYTES
        && doomed.add(ByteBuffer.wrap(key));
  }

  boolean hasDoomed() {
    return !doomed.isEmpty();
  }

  @SuppressWarnings("ByteBufferBackingArray") // each wraps one whole array
  List<byte[]> takeDoomed() {
    List<byte[]> keys = doomed.stream().map(ByteBuffer::array).toList();
    doomed.clear();
    return keys;
  }
}
