package dev.ringway.session.boot;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings of this server as a member of the replicated cache.
 *
 * @param listen The host:port at which the other servers reach this one; 127.0.0.1:7800 by default.
 * @param members Every server's host:port, this one's included.
 * @param secret What all servers share, from 'openssl rand -base64 32'.
 * @param timeout How long saving a session may take; 15 seconds by default.
 * @param failureTimeout How long a server may be silent before the others go on without it; 5
 *     seconds by default.
 */
public record ReplicatedProperties(
    @Nullable String listen,
    @DefaultValue List<String> members,
    @Nullable String secret,
    @Nullable Duration timeout,
    @Nullable Duration failureTimeout) {

  /** Leaves the secret out. */
  @Override
  public String toString() {
    return "ReplicatedProperties[listen=%s, members=%s]".formatted(listen, members);
  }
}
