package dev.ringway.session.store;

import dev.ringway.client.codec.Codec;
import dev.ringway.replicated.CacheFullException;
import dev.ringway.replicated.ReplicatedCache;
import dev.ringway.replicated.ReplicatedMember;
import dev.ringway.replicated.ReplicationException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Sessions on the replicated cache, so that every application server holds them all.
 *
 * <p>Restarting a timeout is a write to all members. Loads therefore do so only now and then, and a
 * session is kept for that much longer, so that it never ends early.
 */
public final class ReplicatedStore implements SessionStore {
  private static final Duration LONGEST_BETWEEN_TOUCHES = Duration.ofMinutes(1);

  private final ReplicatedCache<StoredSession> sessions;
  private final String namespace;

  /** The member stays the caller's to close. */
  public ReplicatedStore(ReplicatedMember member, String namespace) {
    Codec<StoredSession> codec = Codec.of(StoredSession::toBytes, ReplicatedStore::parse);
    Duration replacedByEachWrite = Duration.ofMinutes(30);
    sessions = member.cache("ringway-sessions", codec, replacedByEachWrite);
    this.namespace = namespace;
  }

  @Override
  public @Nullable StoredSession load(String id) {
    String key = keyOf(id);
    StoredSession session = sessions.getIfPresent(key);
    return session != null && write(() -> sessions.touch(key, betweenTouches(session)))
        ? session
        : null;
  }

  @Override
  public void create(String id, StoredSession session) {
    if (!write(() -> sessions.putIfAbsent(keyOf(id), session, lifeOf(session)))) {
      throw new IllegalStateException("a new session has the id of another");
    }
  }

  @Override
  public boolean update(String id, StoredSession seen, SessionChanges changes) {
    return write(
        () ->
            sessions.update(keyOf(id), held -> held.with(changes), ReplicatedStore::lifeOf)
                != null);
  }

  @Override
  public boolean delete(String id) {
    return write(() -> sessions.invalidate(keyOf(id)));
  }

  private String keyOf(String id) {
    return id + ':' + namespace;
  }

  private static Duration betweenTouches(StoredSession session) {
    Duration twentieth = session.timeout().dividedBy(20);
    return twentieth.compareTo(LONGEST_BETWEEN_TOUCHES) < 0 ? twentieth : LONGEST_BETWEEN_TOUCHES;
  }

  private static Duration lifeOf(StoredSession session) {
    return session.timeout().plus(betweenTouches(session));
  }

  private static StoredSession parse(byte[] bytes) {
    StoredSession session = StoredSession.parse(bytes);
    if (session == null) {
      throw new SessionUnavailableException(
          "a session has another format; run one version of Ringway on all servers", null);
    }
    return session;
  }

  private static boolean write(BooleanSupplier call) {
    try {
      return call.getAsBoolean();
    } catch (CacheFullException full) {
      throw new SessionUnavailableException(
          "the replicated sessions fill their memory; raise max-memory on every server, or shorten the timeout",
          full);
    } catch (ReplicationException failure) {
      throw new SessionUnavailableException(
          "a session was not replicated: " + failure.getMessage(), failure);
    }
  }
}
