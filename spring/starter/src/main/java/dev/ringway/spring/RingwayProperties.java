package dev.ringway.spring;

import dev.ringway.client.ServerKind;
import dev.ringway.spring.messaging.MessagingProperties;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * Settings of the client and its caches.
 *
 * @param servers Servers of the ring, each as host:port or the path of a unix socket.
 * @param zookeeper ZooKeeper that has the ring, as host:port,...[/path], in place of servers. It
 *     needs the dependency ringway-cluster.
 * @param pool Name of the pool in ZooKeeper, as the routers' configuration has it.
 * @param backend What the servers are.
 * @param embedded Whether to start a node in this process, in place of any servers. For tests; it
 *     needs the dependency ringway-node.
 * @param timeout How long one exchange with the ring may take; 1 second by default.
 * @param user User to log in as.
 * @param password Password that the servers ask for.
 * @param handoverPassword Password of the routers' handover, if it is not the servers'.
 * @param database Database of Redis or Valkey; 0 by default.
 * @param maxPending How many calls may wait for the ring before more are refused; 65,536 by
 *     default.
 * @param maxValueSize Largest stored value; 1,000,000 bytes by default.
 * @param allowedPackages Packages, beside the application's own, whose classes a cached value may
 *     name.
 * @param required Whether the health indicator is DOWN while no server answers.
 * @param warmUpTimeout Longest time for which warm-ups keep the application from being ready.
 * @param tls TLS towards the servers.
 * @param session Settings of the sessions. They need the dependency ringway-session.
 * @param defaults Settings of every cache.
 * @param caches Settings of single caches, by name.
 * @param messaging The broker for queues and topics.
 */
@ConfigurationProperties(prefix = "ringway", ignoreUnknownFields = false)
public record RingwayProperties(
    @DefaultValue List<String> servers,
    @Nullable String zookeeper,
    @Nullable String pool,
    @DefaultValue("nodes") ServerKind backend,
    @DefaultValue("false") boolean embedded,
    @Nullable Duration timeout,
    @Nullable String user,
    @Nullable String password,
    @Nullable String handoverPassword,
    @Nullable Integer database,
    @Nullable Integer maxPending,
    @Nullable DataSize maxValueSize,
    @DefaultValue List<String> allowedPackages,
    @DefaultValue("false") boolean required,
    @DefaultValue("5m") Duration warmUpTimeout,
    @DefaultValue Tls tls,
    @DefaultValue Map<String, Object> session,
    @DefaultValue @NestedConfigurationProperty CacheProperties defaults,
    @DefaultValue Map<String, CacheProperties> caches,
    @DefaultValue @NestedConfigurationProperty MessagingProperties messaging) {

  /**
   * TLS towards the servers. Any of these turns it on.
   *
   * @param enabled Whether to use TLS; by default, if another tls property is set.
   * @param ca PEM file of the authorities to trust; the JVM's by default.
   * @param certificate PEM file of this client's certificate, if the servers ask for one.
   * @param key PEM file of that certificate's key.
   * @param name Name that the servers' certificates must have; each server's host by default.
   */
  public record Tls(
      @Nullable Boolean enabled,
      @Nullable Path ca,
      @Nullable Path certificate,
      @Nullable Path key,
      @Nullable String name) {}

  /** Leaves the passwords out. */
  @Override
  public String toString() {
    return "RingwayProperties[servers=%s, zookeeper=%s, backend=%s]"
        .formatted(servers, zookeeper, backend);
  }
}
