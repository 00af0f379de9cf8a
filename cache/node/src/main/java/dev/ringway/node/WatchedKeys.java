package dev.ringway.node;

import dev.ringway.protocol.Allowance;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Watch;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** The keys that one client has given to WATCH. */
final class WatchedKeys {
  /** About what the heap spends on a watch besides its key. */
  private static final int BYTES_PER_WATCH = 320;

  private record Name(int database, ByteBuffer key) {}

  private record Watched(Watch watch, boolean existed) {}

  private final Allowance allowance;
  private final Map<Name, Watched> byName = new LinkedHashMap<>();
  private long taken;

  /** A client may send EXEC before it has read that its WATCH failed. */
  private boolean isIncomplete;

  WatchedKeys(Allowance allowance) {
    this.allowance = allowance;
  }

  void add(RespRequest request, Keyspace keys) {
    boolean wasIncomplete = isIncomplete;
    isIncomplete = true;
    for (int key = 0; key < request.keys(); key++) {
      boolean exists = keys.findAny(key);
      Name name =
          new Name(keys.database(), ByteBuffer.wrap(request.copyOf(request.keyArgument(key))));
      if (!byName.containsKey(name)) {
        take(BYTES_PER_WATCH + name.key.limit());
        byName.put(name, new Watched(keys.item().watch(), exists));
      }
    }
    isIncomplete = wasIncomplete;
  }

  /** Call it with everything locked. It leaves the keyspace on any database. */
  boolean areUnchanged(Keyspace keys) {
    return !isIncomplete
        && byName.entrySet().stream()
            .allMatch(entry -> isUnchanged(entry.getKey(), entry.getValue(), keys));
  }

  void clear() {
    byName.values().forEach(watched -> watched.watch.close());
    byName.clear();
    allowance.giveBack(taken);
    taken = 0;
    isIncomplete = false;
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each wraps a whole array.
  private static boolean isUnchanged(Name name, Watched watched, Keyspace keys) {
    keys.locks().select(name.database);
    keys.findUnhashed(name.key.array(), 0, name.key.limit());
    return keys.acceptAnyType() == watched.existed && !watched.watch.sawWrite();
  }

  private void take(int bytes) {
    if (!allowance.take(bytes)) {
      throw new RespError("-ERR the watched keys take more than " + allowance + "; watch fewer");
    }
    taken += bytes;
  }
}
