package dev.ringway.writebehind;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one bucket whose writes may still be in the queue. No I/O.
 *
 * <p>While it is complete, it lists every write that has returned and is not in the database. It
 * may list more, such as that of a writer who died; barriers clear those away. A barrier begins a
 * <i>round</i> before it is sent, and vouches for the entries of earlier rounds. A write that was
 * listed in such a round may be sent behind the barrier, so a writer who finds after sending that
 * the round has changed lists its write again.
 *
 * <pre>
 * format:1  id:8  isComplete:1  round:4  lastVersion:8  (hash:8 version:8 round:4 isNewest:1)*
 * </pre>
 */
final class Ledger {
  static final int MAX_KEYS = 1024;

  private static final byte FORMAT = 1;
  private static final int HEADER_BYTES = 22;
  private static final int ENTRY_BYTES = 21;

  /** A new ledger's versions begin this far ahead, to pass the lost one's despite other clocks. */
  private static final Duration CLOCK_ALLOWANCE = Duration.ofMinutes(1);

  /** Where a write was listed. */
  record Listing(long version, long ledger, int round) {}

  /** It is the newest if this ledger gave out its version, and none for the key since. */
  private record Entry(long version, int round, boolean isNewest) {}

  private final Map<Long, Entry> pending = new LinkedHashMap<>();
  private long id;
  private boolean isComplete;
  private int round;
  private long lastVersion;

  private Ledger() {}

  /** Returns a new, incomplete one in place of bytes that are missing or of another format. */
  static Ledger read(byte @Nullable [] bytes, Instant now) {
    Ledger ledger = new Ledger();
    if (bytes == null
        || bytes.length % ENTRY_BYTES != HEADER_BYTES % ENTRY_BYTES
        || bytes.length < HEADER_BYTES
        || bytes[0] != FORMAT) {
      ledger.forgetKeys();
      ledger.lastVersion = versionAt(now.plus(CLOCK_ALLOWANCE));
      return ledger;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes).position(1);
    ledger.id = in.getLong();
    ledger.isComplete = in.get() != 0;
    ledger.round = in.getInt();
    ledger.lastVersion = in.getLong();
    while (in.hasRemaining()) {
      ledger.pending.put(in.getLong(), new Entry(in.getLong(), in.getInt(), in.get() != 0));
    }
    return ledger;
  }

  byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + pending.size() * ENTRY_BYTES);
    out.put(FORMAT).putLong(id).put((byte) (isComplete ? 1 : 0)).putInt(round).putLong(lastVersion);
    pending.forEach(
        (hash, entry) ->
            out.putLong(hash)
                .putLong(entry.version)
                .putInt(entry.round)
                .put((byte) (entry.isNewest ? 1 : 0)));
    return out.array();
  }

  /** A version is near its time in microseconds, which tells when it may be forgotten. */
  static long versionAt(Instant time) {
    return ChronoUnit.MICROS.between(Instant.EPOCH, time);
  }

  boolean isComplete() {
    return isComplete;
  }

  /** Whether nobody has yet tried to make it complete. */
  boolean isNew() {
    return !isComplete && round == 0;
  }

  /** Whether the database is sure to have all writes of the key that have returned. */
  boolean provesStored(Key key) {
    return isComplete && !pending.containsKey(key.hash());
  }

  /** Lists a write that is about to be sent, with a version above all before it. */
  Listing beginWrite(Key key, Instant now) {
    return list(key, Math.max(versionAt(now), lastVersion + 1), /* isNewest= */ true);
  }

  /** Lists a write that the broker has confirmed again, unless its first listing still counts. */
  Listing endWrite(Key key, Listing first) {
    return first.ledger == id && first.round == round
        ? first
        : list(key, first.version, /* isNewest= */ false);
  }

  private Listing list(Key key, long version, boolean isNewest) {
    Entry other = pending.get(key.hash());
    if (other == null && pending.size() == MAX_KEYS) {
      forgetKeys();
    }
    pending.put(
        key.hash(),
        other == null || other.version < version
            ? new Entry(version, round, isNewest)
            : new Entry(other.version, round, other.isNewest));
    lastVersion = Math.max(lastVersion, version);
    return new Listing(version, id, round);
  }

  /** Notes that the database has this version or a higher one. Returns false if one is to come. */
  boolean stored(Key key, long version) {
    Entry entry = pending.get(key.hash());
    if (entry != null && (entry.isNewest ? entry.version != version : entry.version > version)) {
      return false;
    }
    pending.remove(key.hash());
    return true;
  }

  /** Whether no write of the key has begun since this one, which is not yet done with. */
  boolean isNewest(Key key, long version) {
    Entry entry = pending.get(key.hash());
    return entry != null && entry.isNewest && entry.version == version;
  }

  /** Gives the newest write of a key another version, above that of a lost ledger's write. */
  OptionalLong raise(Key key, long version, long above) {
    if (!isNewest(key, version)) {
      return OptionalLong.empty();
    }
    lastVersion = Math.max(lastVersion, above) + 1;
    return OptionalLong.of(lastVersion);
  }

  Command.Barrier beginRound(int bucket) {
    return new Command.Barrier(bucket, id, ++round);
  }

  void passed(Command.Barrier barrier) {
    if (barrier.ledger() == id) {
      pending.values().removeIf(entry -> entry.round - barrier.round() < 0);
      isComplete = true;
    }
  }

  private void forgetKeys() {
    id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
    isComplete = false;
    round = 0;
    pending.clear();
  }
}
