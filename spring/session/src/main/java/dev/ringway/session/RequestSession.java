package dev.ringway.session;

import static java.util.Objects.requireNonNull;

import dev.ringway.session.store.SessionChanges;
import dev.ringway.session.store.SessionStore;
import dev.ringway.session.store.SessionUnavailableException;
import dev.ringway.session.store.StoredSession;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.session.Session;

/** One request's own copy of a session. An asynchronous request may use it from several threads. */
final class RequestSession implements Session {
  private final SessionStore store;
  private final Attributes attributes;
  private String id;
  private int timeoutSeconds;
  private Instant lastAccessed = Instant.now();

  /** As of the last save, under the id that the store knows. That is null before the first. */
  private StoredSession saved;

  private @Nullable String savedId;
  private boolean hasEnded;

  /** Without an id it is a new session. */
  RequestSession(
      SessionStore store, Attributes attributes, StoredSession saved, @Nullable String savedId) {
    this.store = store;
    this.attributes = attributes;
    this.saved = saved;
    this.savedId = savedId;
    id = savedId != null ? savedId : SessionIds.draw(store);
    timeoutSeconds = saved.timeoutSeconds();
  }

  /** Announces its id if it is now stored under one that the client does not know yet. */
  synchronized void save(Consumer<String> announce) {
    if (hasEnded) {
      return;
    }
    SessionChanges changes =
        attributes.takeChanges(
            saved.attributes(), timeoutSeconds == saved.timeoutSeconds() ? null : timeoutSeconds);
    boolean hasNewId = !id.equals(savedId);
    if (!hasNewId && changes.isEmpty()) {
      return;
    }
    StoredSession changed = saved.with(changes);
    if (savedId == null) {
      store.create(id, changed);
    } else {
      hasEnded = hasNewId ? !move(savedId, changes, announce) : !store.update(id, saved, changes);
    }
    saved = changed;
    savedId = id;
    if (hasNewId && !hasEnded) {
      announce.accept(id);
    }
  }

  /**
   * The old session goes last, so a failure loses nothing. If another request has ended it first,
   * by a logout or its own change of id, the copy goes too, before anyone has learnt its id.
   */
  private boolean move(String oldId, SessionChanges changes, Consumer<String> announce) {
    StoredSession latest = store.load(oldId);
    if (latest == null) {
      return false;
    }
    store.create(id, latest.with(changes));
    try {
      if (store.delete(oldId)) {
        return true;
      }
    } catch (SessionUnavailableException outcomeUnknown) {
      // The delete may still take effect, so only the copy is sure to last.
      announce.accept(id);
      throw outcomeUnknown;
    }
    store.delete(id);
    return false;
  }

  synchronized void delete() {
    if (savedId != null && !hasEnded) {
      store.delete(savedId);
    }
    hasEnded = true;
  }

  @Override
  public synchronized boolean isExpired() {
    return hasEnded;
  }

  @Override
  public synchronized String getId() {
    return id;
  }

  @Override
  public synchronized String changeSessionId() {
    id = SessionIds.draw(store);
    return id;
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // as the interface has it
  public synchronized <T> @Nullable T getAttribute(String name) {
    return (T) attributes.get(name);
  }

  @Override
  public synchronized Set<String> getAttributeNames() {
    return attributes.names();
  }

  @Override
  public synchronized void setAttribute(String name, @Nullable Object value) {
    if (value == null) {
      attributes.remove(name);
    } else {
      attributes.set(requireNonNull(name, "an attribute's name is null"), value);
    }
  }

  @Override
  public synchronized void removeAttribute(String name) {
    attributes.remove(name);
  }

  @Override
  public synchronized Instant getCreationTime() {
    return Instant.ofEpochMilli(saved.createdAt());
  }

  @Override
  public synchronized Instant getLastAccessedTime() {
    return lastAccessed;
  }

  @Override
  public synchronized void setLastAccessedTime(Instant time) {
    lastAccessed = time;
  }

  @Override
  public synchronized Duration getMaxInactiveInterval() {
    return Duration.ofSeconds(timeoutSeconds);
  }

  @Override
  public synchronized void setMaxInactiveInterval(Duration interval) {
    timeoutSeconds = secondsOf(interval);
  }

  static int secondsOf(Duration timeout) {
    return (int) Math.max(-1, Math.min(Integer.MAX_VALUE, timeout.toSeconds()));
  }
}
