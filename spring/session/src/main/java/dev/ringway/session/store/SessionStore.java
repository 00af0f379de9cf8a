package dev.ringway.session.store;

import org.jspecify.annotations.Nullable;

/**
 * Keeps sessions by id, for many threads at once. An id is never used for a second session.
 *
 * <p>A store that cannot tell the answer, or has no room, throws {@link
 * SessionUnavailableException}. It never reports a session as gone instead.
 */
public interface SessionStore extends AutoCloseable {
  /** Returns the session and restarts its timeout, or returns null if it is gone. */
  @Nullable StoredSession load(String id);

  void create(String id, StoredSession session);

  /**
   * Applies the changes to the session as it is now, and leaves the rest of it alone.
   *
   * @param seen the session as the request knows it, which others may have changed since
   * @return false if the session is gone, which it then stays
   */
  boolean update(String id, StoredSession seen, SessionChanges changes);

  /** Returns whether the session was there. Of calls that race, one at most gets true. */
  boolean delete(String id);

  /** Whether a new session could be kept under this id now. If not, another id is drawn. */
  default boolean accepts(String id) {
    return true;
  }

  @Override
  default void close() {}
}
