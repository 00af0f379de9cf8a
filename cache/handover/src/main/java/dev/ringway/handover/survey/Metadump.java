package dev.ringway.handover.survey;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.pool.Marker;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads memcached's listing of its hash table, which alone has every key while clients reorder the
 * LRU lists. The server holds a lock while it waits for the reader, so the sink must be quick.
 */
final class Metadump {
  /** Takes one item. The key is lent for this call. */
  interface Sink {
    void item(byte[] key, int length, int size);
  }

  static final String COMMAND = "lru_crawler metadump hash";

  /** The server says nothing while its table grows, or while it walks a large, empty one. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private static final byte[] KEY = "key=".getBytes(US_ASCII);
  private static final byte[] SIZE = " size=".getBytes(US_ASCII);

  private final TextLink link;
  private byte[] key = new byte[256];

  Metadump(TextLink link) {
    this.link = link;
  }

  /** Returns null after a whole listing, or else why this try failed where another may not. */
  @Nullable String readInto(Sink sink) {
    Pipe pipe = link.pipe();
    link.send(COMMAND);
    while (true) {
      int length;
      try {
        length = link.awaitLine(PATIENCE);
      } catch (AccessException failure) {
        if (pipe.wasClosedByServer()) {
          return "it broke off the listing of its keys";
        }
        throw failure;
      }
      if (startsWith(pipe.bytes(), pipe.from(), pipe.from() + length, KEY)) {
        decode(pipe.bytes(), pipe.from() + KEY.length, pipe.from() + length, sink);
        pipe.use(length);
        continue;
      }
      String line = link.readLine();
      if (line.equals("END")) {
        return null;
      }
      // From 1.6.28, "locked" means that the table is growing. From 1.6.43, OK comes first.
      if (line.startsWith("BUSY") || line.startsWith("ERROR locked")) {
        return "its crawler stayed too busy to list its keys";
      }
      if (!line.equals("OK")) {
        throw link.refused(COMMAND, line);
      }
    }
  }

  /** Every key is percent-encoded, binary ones too. */
  private void decode(byte[] line, int from, int to, Sink sink) {
    if (key.length < to - from) {
      key = new byte[2 * (to - from)];
    }
    int length = 0;
    int at = from;
    while (line[at] != ' ' && line[at] != '\n') {
      if (line[at] == '%' && at + 3 < to) {
        key[length++] =
            (byte) (Character.digit(line[at + 1], 16) << 4 | Character.digit(line[at + 2], 16));
        at += 3;
      } else {
        key[length++] = line[at++];
      }
    }
    if (!Marker.isKey(key, 0, length)) {
      sink.item(key, length, sizeIn(line, at, to));
    }
  }

  private static int sizeIn(byte[] line, int from, int to) {
    int at = from;
    while (at < to && !startsWith(line, at, to, SIZE)) {
      at++;
    }
    int size = 0;
    for (at += SIZE.length; at < to && line[at] >= '0' && line[at] <= '9'; at++) {
      size = size * 10 + line[at] - '0';
    }
    return size;
  }

  private static boolean startsWith(byte[] line, int at, int to, byte[] word) {
    return line[at] == word[0]
        && Arrays.equals(line, at, Math.min(to, at + word.length), word, 0, word.length);
  }
}
