package dev.ringway.session.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ringway.client.CacheException;
import dev.ringway.client.Records;
import dev.ringway.client.RingwayClient;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sessions on a ring, each as one of the client's {@link Records}.
 *
 * <ul>
 *   <li>One command reads a session and restarts its timeout.
 *   <li>A change is appended. The server orders appends, so they need no lock and no retry, and one
 *       to a session that is gone makes no session.
 *   <li>Once a third of a record is outdated, the next change rewrites it, over exactly the bytes
 *       that it read.
 *   <li>The key is the id's hash, so a list of the keys holds nothing to log in with.
 * </ul>
 */
public final class RingStore implements SessionStore {
  private static final Logger LOG = LoggerFactory.getLogger(RingStore.class);
  private static final int SLACK_BYTES = 1024;
  private static final int MAX_ATTEMPTS = 64;
  private static final int MAX_REMEMBERED_TIMEOUTS = 100_000;

  private final Records records;
  private final Duration usualTimeout;
  private final AtomicBoolean isEvictionChecked = new AtomicBoolean();

  /** A read must name the timeout before it has seen the session. A wrong guess is corrected. */
  private final Cache<String, Duration> unusualTimeouts =
      Caffeine.newBuilder().maximumSize(MAX_REMEMBERED_TIMEOUTS).build();

  /** The client stays the caller's to close. */
  public RingStore(RingwayClient client, String namespace, int usualTimeoutSeconds) {
    records = client.records("session." + namespace);
    usualTimeout = StoredSession.lifeOf(usualTimeoutSeconds);
    checkEviction();
  }

  @Override
  public @Nullable StoredSession load(String id) {
    try {
      return read(keyOf(id));
    } catch (CacheException failure) {
      throw unavailable(failure);
    }
  }

  private @Nullable StoredSession read(String key) {
    Duration guess = requireNonNullElse(unusualTimeouts.getIfPresent(key), usualTimeout);
    byte[] bytes = records.readAndTouch(key, guess);
    if (bytes == null) {
      return null;
    }
    StoredSession session = StoredSession.parse(bytes);
    if (session != null && !session.timeout().equals(guess)) {
      remember(key, session.timeout());
      records.touch(key, session.timeout());
    } else if (SessionFormat.lacksHeader(bytes)) {
      records.delete(key);
    }
    return session;
  }

  @Override
  public void create(String id, StoredSession session) {
    String key = keyOf(id);
    try {
      if (!records.add(key, session.toBytes(), session.timeout())) {
        throw new SessionUnavailableException("the ring did not take the new session", null);
      }
    } catch (CacheException failure) {
      throw unavailable(failure);
    }
    remember(key, session.timeout());
    checkEviction();
  }

  @Override
  public boolean update(String id, StoredSession seen, SessionChanges changes) {
    String key = keyOf(id);
    try {
      StoredSession latest = seen;
      for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        if (write(key, latest, changes)) {
          return true;
        }
        latest = read(key);
        if (latest == null) {
          return false;
        }
      }
    } catch (CacheException failure) {
      throw unavailable(failure);
    }
    throw new SessionUnavailableException(
        "the ring turned a change down %d times; the session may be too large for its server"
            .formatted(MAX_ATTEMPTS),
        null);
  }

  /** Returns false if nothing was written, since the record is not as it was seen. */
  private boolean write(String key, StoredSession seen, SessionChanges changes) {
    StoredSession changed = seen.with(changes);
    byte[] suffix = changes.toBytes();
    byte[] source = seen.source();
    boolean rewrites =
        source != null && source.length + suffix.length > changed.size() * 3 / 2 + SLACK_BYTES;
    boolean isWritten =
        rewrites
            ? records.replace(key, requireNonNull(source), changed.toBytes(), changed.timeout())
            : records.append(key, suffix, usualTimeout);
    if (isWritten && changes.timeoutSeconds() != null) {
      remember(key, changed.timeout());
      records.touch(key, changed.timeout());
    }
    return isWritten;
  }

  @Override
  public boolean delete(String id) {
    String key = keyOf(id);
    unusualTimeouts.invalidate(key);
    try {
      return records.delete(key);
    } catch (CacheException failure) {
      throw unavailable(failure);
    }
  }

  @Override
  public boolean accepts(String id) {
    return records.isReachable(keyOf(id));
  }

  private void remember(String key, Duration timeout) {
    if (timeout.equals(usualTimeout)) {
      unusualTimeouts.invalidate(key);
    } else {
      unusualTimeouts.put(key, timeout);
    }
  }

  /** Warns once, as soon as all servers answer. */
  @SuppressWarnings("FutureReturnValueIgnored") // both outcomes are handled
  private void checkEviction() {
    if (!isEvictionChecked.getAndSet(true)) {
      records
          .findEvictingServers()
          .whenComplete(
              (remedies, failure) -> {
                if (failure == null) {
                  remedies.forEach(RingStore::warnOfEviction);
                } else {
                  isEvictionChecked.set(false);
                }
              });
    }
  }

  private static void warnOfEviction(String server, String remedy) {
    LOG.warn(
        "{} evicts live sessions when it is full, which logs their users out. Keep caches off it and {}, or use Ringway nodes",
        server,
        remedy);
  }

  private static String keyOf(String id) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(id.getBytes(UTF_8));
      return Base64.getUrlEncoder().withoutPadding().encodeToString(hash);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static SessionUnavailableException unavailable(CacheException failure) {
    return new SessionUnavailableException(String.valueOf(failure.getMessage()), failure);
  }
}
