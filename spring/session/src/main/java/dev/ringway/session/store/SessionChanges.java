package dev.ringway.session.store;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one request did to a session.
 *
 * @param written the attributes that are new or have changed
 * @param timeoutSeconds the new timeout, or null if it is the same
 */
public record SessionChanges(
    Map<String, byte[]> written, Set<String> removed, @Nullable Integer timeoutSeconds) {
  public boolean isEmpty() {
    return written.isEmpty() && removed.isEmpty() && timeoutSeconds == null;
  }

  /** Returns bytes that, added to the end of a stored session's, make the changed session. */
  public byte[] toBytes() {
    return SessionFormat.write(this);
  }
}
