package dev.ringway.client;

import dev.ringway.client.codec.Codec;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Turns one cache's values into entries and back, and decides how long each lasts. */
final class Values<V> {
  private final Codec<V> codec;
  private final CacheSettings.Lifetimes lifetimes;
  private final long leaseMillis;
  private final int maxBytes;
  private final Tally tally;

  Values(CacheSettings<?, V> settings, int maxBytes, Tally tally) {
    codec = settings.codec();
    lifetimes = settings.lifetimes();
    leaseMillis = settings.limits().lease().toMillis();
    this.maxBytes = maxBytes;
    this.tally = tally;
  }

  Entry entryOf(@Nullable V value) {
    return entryOf(value, lifetimes.value());
  }

  /** Returns an entry with no stamp. It throws if the codec does, or if the value is too large. */
  Entry entryOf(@Nullable V value, Duration life) {
    if (value == null) {
      long millis = jittered(Math.min(life.toMillis(), lifetimes.absence().toMillis()));
      long expiresAt = millis == 0 ? 0 : System.currentTimeMillis() + millis;
      return new Entry(Entry.Kind.ABSENT, 0, 0, expiresAt, 0, 0, 0, Entry.EMPTY.value());
    }
    byte[] bytes = codec.encode(value);
    if (bytes.length > maxBytes) {
      throw new ValueTooLargeException(
          "the value has %d bytes, and maxValueBytes is %d; store less, compress it, or raise the limit here and on the servers"
              .formatted(bytes.length, maxBytes));
    }
    long millis = jittered(life.toMillis());
    int lead = (int) (millis * lifetimes.refreshAhead());
    return new Entry(
        Entry.Kind.VALUE, 0, 0, System.currentTimeMillis() + millis, lead, 0, 0, bytes);
  }

  private long jittered(long millis) {
    return millis - (long) (millis * lifetimes.jitter() * ThreadLocalRandom.current().nextDouble());
  }

  /** Returns how long from now the server is to keep the entry. */
  long keepMillis(Entry entry) {
    long left = entry.isAnswer() ? staleUntil(entry) - System.currentTimeMillis() : 0;
    return Math.max(left, entry.lease() != 0 ? leaseMillis : 1);
  }

  /** Whether the entry can still be of use, if only in place of a failed load. */
  boolean isWorthKeeping(Entry entry, long now) {
    return entry.isAnswer() && now < staleUntil(entry);
  }

  private long staleUntil(Entry entry) {
    return entry.expiresAt() + lifetimes.stale().toMillis();
  }

  /** Returns what a read found, if that has not expired. */
  @Nullable Cached<V> hitIn(Read<?> read, long now) {
    Entry entry = read.current();
    return entry != null && entry.isAnswer() && now < entry.expiresAt() ? decode(entry) : null;
  }

  /** Returns null if the codec cannot read it. */
  @Nullable Cached<V> decode(Entry entry) {
    try {
      return new Cached<>(entry.kind() == Entry.Kind.ABSENT ? null : codec.decode(entry.value()));
    } catch (RuntimeException undecodable) {
      return null;
    }
  }

  /** Counts a caller's first read of a key. */
  void count(Read<?> read, boolean isHit, long now) {
    if (isHit) {
      tally.hits.increment();
      return;
    }
    tally.misses.increment();
    Entry seen = read.seen();
    if (read.failure() != null) {
      tally.errors.increment();
    } else if (seen != null
        && (seen.kind() == Entry.Kind.FOREIGN
            || (read.current() != null && seen.isAnswer() && now < seen.expiresAt()))) {
      tally.undecodable.increment();
    }
  }
}
