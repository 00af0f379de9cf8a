package dev.ringway.node;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;

/**
 * Finds the feeds whose prefix a key begins with, by binary search. Immutable.
 *
 * <p>In sorted order, every prefix of a key is also a prefix of the last entry that is not above
 * the key. So each entry links to the nearest earlier one that it begins with.
 */
final class PrefixTable {
  private static final int NONE = -1;

  private final Feed[] feeds;
  private final int[] shorter;

  PrefixTable(Collection<Feed> all) {
    feeds = all.toArray(Feed[]::new);
    Arrays.sort(feeds, Comparator.comparing(Feed::prefix, Arrays::compare));
    shorter = new int[feeds.length];
    for (int i = 0; i < feeds.length; i++) {
      byte[] prefix = feeds[i].prefix();
      shorter[i] = longestMatchFrom(i - 1, prefix, 0, prefix.length);
    }
  }

  static boolean begins(byte[] key, int offset, int length, byte[] prefix) {
    return length >= prefix.length
        && Arrays.equals(key, offset, offset + prefix.length, prefix, 0, prefix.length);
  }

  void announce(byte[] key, int offset, int length) {
    int match = longestMatchFrom(lastNotAbove(key, offset, length), key, offset, length);
    for (; match != NONE; match = shorter[match]) {
      feeds[match].announce(key, offset, length);
    }
  }

  private int longestMatchFrom(int entry, byte[] key, int offset, int length) {
    int at = entry;
    while (at != NONE && !begins(key, offset, length, feeds[at].prefix())) {
      at = shorter[at];
    }
    return at;
  }

  private int lastNotAbove(byte[] key, int offset, int length) {
    int low = 0;
    int high = feeds.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      byte[] prefix = feeds[middle].prefix();
      if (Arrays.compare(prefix, 0, prefix.length, key, offset, offset + length) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
