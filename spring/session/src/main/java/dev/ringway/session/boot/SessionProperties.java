package dev.ringway.session.boot;

import dev.ringway.session.SessionKind;
import dev.ringway.spring.RingwayProperties;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * Settings of the sessions.
 *
 * @param store Where sessions are kept.
 * @param namespace Name that keeps this application's sessions apart from others' on the same ring
 *     or keys; by default spring.application.name, or else the application's package.
 * @param keys For the store 'cookie': secret keys, each from 'openssl rand -base64 32'. The first
 *     encrypts, and all decrypt.
 * @param maxMemory For the stores 'sticky' and 'replicated': most heap that sessions may take; a
 *     quarter by default.
 * @param ring For the store 'server': a ring apart from the caches', named by the same properties
 *     as theirs.
 * @param replicated For the store 'replicated': how the servers find and trust each other.
 */
@ConfigurationProperties(prefix = "ringway.session", ignoreUnknownFields = false)
public record SessionProperties(
    @DefaultValue("server") SessionKind store,
    @Nullable String namespace,
    @DefaultValue List<String> keys,
    @Nullable DataSize maxMemory,
    @Nullable RingwayProperties ring,
    @NestedConfigurationProperty @DefaultValue ReplicatedProperties replicated) {

  /** Leaves the keys out. */
  @Override
  public String toString() {
    return "SessionProperties[store=%s, namespace=%s]".formatted(store, namespace);
  }
}
