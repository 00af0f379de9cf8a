package dev.ringway.transport;

import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Stream;

/** One loop's reusable arrays, in powers of two, so that an idle connection holds none. */
final class SpareArrays {
  private static final int SMALLEST = 1024;
  private static final int LARGEST = 4 << 20;
  private static final int KEPT_BYTES = 16 << 20;

  private final List<ArrayDeque<byte[]>> bySize =
      Stream.generate(ArrayDeque<byte[]>::new).limit(Integer.SIZE).toList();
  private int keptBytes;

  /** The length of the array that {@link #take} gives for this many bytes, up to 1 GiB. */
  static int lengthFor(int bytes) {
    return Integer.highestOneBit(Math.max(bytes, SMALLEST) - 1) << 1;
  }

  byte[] take(int bytes) {
    int length = lengthFor(bytes);
    byte[] spare = shelf(length).pollLast();
    if (spare == null) {
      return new byte[length];
    }
    keptBytes -= length;
    return spare;
  }

  void give(byte[] array) {
    if (array.length >= SMALLEST
        && array.length <= LARGEST
        && keptBytes + array.length <= KEPT_BYTES) {
      keptBytes += array.length;
      shelf(array.length).addLast(array);
    }
  }

  private ArrayDeque<byte[]> shelf(int length) {
    return bySize.get(Integer.numberOfTrailingZeros(length));
  }
}
