package dev.ringway.session.store;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.Ticker;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Sessions in this process, for sticky clients. When it is full it refuses more, and never drops a
 * live one.
 */
public final class LocalStore implements SessionStore {
  /** Stands for the id, the cache's entry and the array's header. */
  private static final int OVERHEAD_BYTES = 200;

  private final long maxBytes;
  private final AtomicLong usedBytes = new AtomicLong();
  private final Cache<String, Kept> sessions;

  /** One array, so that what is counted is what the heap holds. */
  @SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
  private record Kept(byte[] bytes, Duration timeout) {
    Kept(StoredSession session) {
      this(session.toBytes(), session.timeout());
    }

    StoredSession session() {
      return requireNonNull(StoredSession.parse(bytes));
    }

    int weight() {
      return bytes.length + OVERHEAD_BYTES;
    }
  }

  /** Takes up to a quarter of the JVM's largest heap. */
  public LocalStore() {
    this(defaultBytes());
  }

  public LocalStore(long maxBytes) {
    this(maxBytes, Ticker.systemTicker());
  }

  LocalStore(long maxBytes, Ticker ticker) {
    if (maxBytes < 1 << 20) {
      throw new IllegalArgumentException(
          "the sessions' memory is %d bytes; use 1 MiB or more".formatted(maxBytes));
    }
    this.maxBytes = maxBytes;
    sessions =
        Caffeine.newBuilder()
            .ticker(ticker)
            .expireAfter(Expiry.accessing((String id, Kept kept) -> kept.timeout()))
            .<String, Kept>evictionListener((id, kept, cause) -> release(requireNonNull(kept)))
            .build();
  }

  /** Returns how much heap sessions take at most, unless told. */
  public static long defaultBytes() {
    return Runtime.getRuntime().maxMemory() / 4;
  }

  @Override
  public @Nullable StoredSession load(String id) {
    Kept kept = sessions.getIfPresent(id);
    return kept == null ? null : kept.session();
  }

  /** New sessions stop a sixteenth short of the limit, so that those there can still grow. */
  @Override
  public void create(String id, StoredSession session) {
    Kept kept = new Kept(session);
    long limit = maxBytes - maxBytes / 16;
    if (usedBytes.get() + kept.weight() > limit) {
      sessions.cleanUp();
    }
    reserve(kept.weight(), limit);
    sessions.put(id, kept);
  }

  @Override
  public boolean update(String id, StoredSession seen, SessionChanges changes) {
    Kept updated =
        sessions
            .asMap()
            .computeIfPresent(
                id,
                (unused, old) -> {
                  Kept changed = new Kept(old.session().with(changes));
                  reserve(changed.weight() - old.weight(), maxBytes);
                  return changed;
                });
    return updated != null;
  }

  @Override
  public boolean delete(String id) {
    Kept removed = sessions.asMap().remove(id);
    if (removed != null) {
      release(removed);
    }
    return removed != null;
  }

  /** Returns the number of live sessions. A server that drains can be stopped when it is 0. */
  public long count() {
    sessions.cleanUp();
    return sessions.estimatedSize();
  }

  private void reserve(int bytes, long limit) {
    if (usedBytes.addAndGet(bytes) > limit && bytes > 0) {
      usedBytes.addAndGet(-bytes);
      throw new SessionUnavailableException(
          "this server's sessions fill their %d MiB; raise max-memory, shorten the timeout or add servers"
              .formatted(maxBytes >> 20),
          null);
    }
  }

  private void release(Kept kept) {
    usedBytes.addAndGet(-kept.weight());
  }
}
