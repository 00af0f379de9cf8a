package dev.ringway.node.restart;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ringway.protocol.MarkerKey;
import dev.ringway.store.Cursor;
import dev.ringway.store.Store;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a node reads in the marker that its ring's routers keep on it.
 *
 * @param text empty if there is none
 */
record RingMarker(String text) {
  private static final byte[] KEY = MarkerKey.NAME.getBytes(US_ASCII);
  private static final Pattern RUN = Pattern.compile("\\S+ (\\S+)\n");
  private static final Pattern CACHE = Pattern.compile("\ncluster \\S+ cache ");
  private static final Pattern STORE = Pattern.compile("\ncluster \\S+ store ");

  static RingMarker in(Store store) {
    Cursor cursor = store.cursor();
    try {
      if (!seek(store, cursor)) {
        return new RingMarker("");
      }
      byte[] value = new byte[cursor.valueLength()];
      cursor.copyValue(value, 0);
      return new RingMarker(new String(value, UTF_8));
    } finally {
      cursor.release();
    }
  }

  /** Routers tell by it that the data is of an earlier run, so no eviction may have taken it. */
  void putInto(Store store) {
    byte[] value = text.getBytes(UTF_8);
    if (value.length > 0 && value.length <= store.settings().maxValueBytes()) {
      Cursor cursor = store.cursor();
      try {
        seek(store, cursor);
        cursor.put(value, 0, value.length, 0, Store.NEVER);
      } finally {
        cursor.release();
      }
    }
  }

  private static boolean seek(Store store, Cursor cursor) {
    return cursor.seek(KEY, 0, KEY.length, store.hash(KEY, 0, KEY.length));
  }

  /** The run that it was written for; empty if the ring takes the node for a memcached. */
  String run() {
    Matcher head = RUN.matcher(text);
    return head.lookingAt() ? head.group(1) : "";
  }

  /** Whether routers keep off this run until its ring has judged its data. */
  boolean isOfAnotherRunThan(String own) {
    return !run().isEmpty() && !run().equals(own);
  }

  boolean isOfACache() {
    return CACHE.matcher(text).find();
  }

  boolean isOfAStore() {
    return STORE.matcher(text).find();
  }

  /** Whether the ring has recorded that this run is stopping. */
  boolean grantsGraceTo(String own) {
    return Pattern.compile("\nrun \\S+ " + own + " [1-9]").matcher(text).find();
  }
}
