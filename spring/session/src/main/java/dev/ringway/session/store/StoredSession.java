package dev.ringway.session.store;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session whose attributes are bytes. Immutable: nobody changes the map or its arrays. */
public final class StoredSession {
  public static final int MAX_BYTES = 512 << 10;

  private final long createdAt;
  private final int timeoutSeconds;
  private final Map<String, byte[]> attributes;
  private final byte @Nullable [] source;

  /**
   * Takes the map over.
   *
   * @param createdAt in milliseconds since 1970
   * @param timeoutSeconds for how long it may be idle; 0 or less for ever
   */
  public StoredSession(long createdAt, int timeoutSeconds, Map<String, byte[]> attributes) {
    this(createdAt, timeoutSeconds, attributes, null);
  }

  StoredSession(
      long createdAt,
      int timeoutSeconds,
      Map<String, byte[]> attributes,
      byte @Nullable [] source) {
    this.createdAt = createdAt;
    this.timeoutSeconds = timeoutSeconds;
    this.attributes = Collections.unmodifiableMap(attributes);
    this.source = source;
  }

  /** Reads a session with any changes appended. Returns null for what is not of this format. */
  public static @Nullable StoredSession parse(byte[] bytes) {
    return SessionFormat.read(bytes);
  }

  public byte[] toBytes() {
    return SessionFormat.write(this);
  }

  public long createdAt() {
    return createdAt;
  }

  public int timeoutSeconds() {
    return timeoutSeconds;
  }

  /** For how long a store keeps it while it is idle. For ever is 68 years. */
  public Duration timeout() {
    return lifeOf(timeoutSeconds);
  }

  static Duration lifeOf(int timeoutSeconds) {
    return Duration.ofSeconds(timeoutSeconds > 0 ? timeoutSeconds : Integer.MAX_VALUE);
  }

  public Map<String, byte[]> attributes() {
    return attributes;
  }

  /** The length of {@link #toBytes}. */
  public int size() {
    return SessionFormat.sizeOf(attributes);
  }

  /** Throws {@link SessionRefusedException} if the changes make it grow past the limit. */
  public StoredSession with(SessionChanges changes) {
    Map<String, byte[]> merged = new LinkedHashMap<>(attributes);
    merged.putAll(changes.written());
    merged.keySet().removeAll(changes.removed());
    var changed =
        new StoredSession(
            createdAt, requireNonNullElse(changes.timeoutSeconds(), timeoutSeconds), merged);
    if (changed.size() > Math.max(MAX_BYTES, size())) {
      throw new SessionRefusedException(
          "the session has %d bytes, and may have %d; its largest attribute is '%s'. Keep that in a cache or a database"
              .formatted(changed.size(), MAX_BYTES, changed.largestAttribute()),
          null);
    }
    return changed;
  }

  /** Returns its name, for a message. */
  public String largestAttribute() {
    return attributes.entrySet().stream()
        .max(Comparator.comparingInt(attribute -> attribute.getValue().length))
        .map(Map.Entry::getKey)
        .orElse("");
  }

  /** Returns the very bytes that it was parsed from, if it was. */
  byte @Nullable [] source() {
    return source;
  }
}
