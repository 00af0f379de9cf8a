package dev.ringway.node;

import dev.ringway.protocol.Output;
import dev.ringway.protocol.Resp;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The changed keys of one prefix, on their way to one thread's subscribers. A writer notes a key
 * once, however many subscribers there are.
 */
final class Feed {
  private static final String INVALIDATE = ">2\r\n$10\r\ninvalidate\r\n";

  /** Confined to the announcer's loop. */
  final Set<Tracking> subscribers = new LinkedHashSet<>();

  private final byte[] prefix;
  private final Announcer announcer;

  // Under the announcer's lock.
  private Output keys = new Output();
  private int count;

  Feed(byte[] prefix, Announcer announcer) {
    this.prefix = prefix;
    this.announcer = announcer;
  }

  static Output pushOfEverything() {
    Output push = new Output();
    push.write(INVALIDATE + "_\r\n");
    return push;
  }

  byte[] prefix() {
    return prefix;
  }

  /** Any thread may call it. */
  void announce(byte[] key, int offset, int length) {
    announcer.note(this, key, offset, length);
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** Returns by how many bytes it has grown. */
  int add(byte[] key, int offset, int length) {
    int before = keys.size();
    Resp.bulk(keys, key, offset, length);
    count++;
    return keys.size() - before;
  }

  /** Returns the message for the keys so far, and forgets them. */
  Output takePush() {
    Output push = new Output();
    push.write(INVALIDATE);
    Resp.array(push, count);
    push.write(keys.bytes(), 0, keys.size());
    keys = new Output();
    count = 0;
    return push;
  }
}
