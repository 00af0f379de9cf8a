package dev.ringway.session;

import dev.ringway.session.attribute.AttributeCodec;
import dev.ringway.session.store.SessionChanges;
import dev.ringway.session.store.SessionRefusedException;
import dev.ringway.session.store.StoredSession;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A session's attributes during one request. Each is decoded when it is first asked for.
 *
 * <p>An application may change an object in place and never set it again. So every object that it
 * has been handed is encoded at each save, and compared with how it encoded when it was handed out.
 * The stored bytes would not do for that: a hash table, for one, can come back in another shape.
 */
final class Attributes {
  /** Spring keeps a bean's destroy method under this, for an event that only a container sends. */
  private static final String DESTRUCTION_CALLBACK =
      "org.springframework.web.context.request.ServletRequestAttributes.DESTRUCTION_CALLBACK.";

  /** The worker of an asynchronous request may be changing an object as its first dispatch ends. */
  private static final int ENCODING_ATTEMPTS = 3;

  private final AttributeCodec codec;
  private final RareLog log;
  private final Map<String, byte[]> stored;
  private final Map<String, Object> inUse = new LinkedHashMap<>();
  private final Map<String, byte[]> unchangedForms = new HashMap<>();
  private final Set<String> removed = new HashSet<>();

  Attributes(AttributeCodec codec, RareLog log, Map<String, byte[]> stored) {
    this.codec = codec;
    this.log = log;
    this.stored = stored;
  }

  /** One that no longer decodes is absent. Its bytes stay, for a server that can read them. */
  @Nullable Object get(String name) {
    Object value = inUse.get(name);
    byte[] bytes = stored.get(name);
    if (value != null || bytes == null || removed.contains(name)) {
      return value;
    }
    try {
      value = codec.decode(bytes);
      unchangedForms.put(name, AttributeCodec.isMutable(bytes) ? codec.encode(value) : bytes);
      inUse.put(name, value);
      return value;
    } catch (IOException unreadable) {
      log.warn(
          "The session attribute '%s' cannot be read, and counts as absent: %s"
              .formatted(name, unreadable.getMessage()));
      return null;
    }
  }

  Set<String> names() {
    Set<String> names = new LinkedHashSet<>(stored.keySet());
    names.addAll(inUse.keySet());
    names.removeIf(name -> get(name) == null);
    return names;
  }

  void set(String name, Object value) {
    if (!name.startsWith(DESTRUCTION_CALLBACK)) {
      inUse.put(name, value);
    }
  }

  void remove(String name) {
    inUse.remove(name);
    removed.add(name);
  }

  /**
   * Returns what has changed since the last call.
   *
   * @param saved the attributes as of that call
   */
  SessionChanges takeChanges(Map<String, byte[]> saved, @Nullable Integer timeoutSeconds) {
    Map<String, byte[]> written = new LinkedHashMap<>();
    inUse.forEach(
        (name, value) -> {
          byte[] bytes = encodeIfChanged(name, value, ENCODING_ATTEMPTS);
          if (bytes != null) {
            written.put(name, bytes);
          }
        });
    Set<String> gone = new HashSet<>(removed);
    gone.removeIf(name -> inUse.containsKey(name) || !saved.containsKey(name));
    unchangedForms.putAll(written);
    unchangedForms.keySet().removeAll(gone);
    return new SessionChanges(written, gone, timeoutSeconds);
  }

  private byte @Nullable [] encodeIfChanged(String name, Object value, int attempts) {
    try {
      byte[] bytes = codec.encode(value);
      if (Arrays.equals(bytes, unchangedForms.get(name))) {
        return null;
      }
      // One that is too large is refused later, with the session as a whole.
      if (bytes.length <= StoredSession.MAX_BYTES) {
        codec.verify(bytes);
      }
      return bytes;
    } catch (IOException unstorable) {
      if (attempts > 1) {
        return encodeIfChanged(name, value, attempts - 1);
      }
      throw new SessionRefusedException(
          "the attribute '%s' cannot be stored: %s".formatted(name, unstorable.getMessage()),
          unstorable);
    }
  }
}
