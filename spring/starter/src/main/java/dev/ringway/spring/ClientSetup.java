package dev.ringway.spring;

import static java.util.Objects.requireNonNull;

import dev.ringway.client.CacheUnavailableException;
import dev.ringway.client.ClientBuilder;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.ServerKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Builds the client from the properties. */
public final class ClientSetup {
  private final RingwayProperties given;
  private final ClientBuilder builder = RingwayClient.builder();

  ClientSetup(RingwayProperties given) {
    this.given = given;
  }

  /** Connects to a further ring, whose properties are under {@code ringway.PREFIX}. */
  public static RingwayClient connect(RingwayProperties given, String prefix) {
    try {
      return new ClientSetup(given).connect(/* embeddedNode= */ null, builder -> {});
    } catch (WrongSetting wrong) {
      throw wrong.under(prefix);
    }
  }

  /** An embedded node stands in for the servers, whose password and TLS it does not have. */
  RingwayClient connect(@Nullable String embeddedNode, Consumer<ClientBuilder> customizer) {
    if (embeddedNode != null) {
      builder.nodes(embeddedNode);
    } else {
      nameServers();
      logIn();
      secure(given.tls());
    }
    WrongSetting.check("timeout", given.timeout(), builder::timeout);
    WrongSetting.check("max-pending", given.maxPending(), builder::maxPending);
    WrongSetting.check(
        "max-value-size",
        given.maxValueSize(),
        size -> builder.maxValueBytes((int) Math.min(size.toBytes(), Integer.MAX_VALUE)));
    customizer.accept(builder);
    try {
      return builder.connect();
    } catch (IllegalArgumentException | IllegalStateException | CacheUnavailableException refusal) {
      throw new WrongSetting(
          given.zookeeper() == null ? "servers" : "zookeeper", refusal.getMessage());
    }
  }

  private void nameServers() {
    String zookeeper = given.zookeeper();
    String pool = given.pool();
    if (zookeeper == null) {
      WrongSetting.check(
          "servers",
          given.servers().toArray(String[]::new),
          addresses -> builder.servers(given.backend(), addresses));
    } else if (!given.servers().isEmpty()) {
      throw new WrongSetting(
          "servers", "ringway.zookeeper names the servers too; keep one of the two");
    } else if (pool == null) {
      throw new WrongSetting(
          "pool",
          "ZooKeeper may hold several rings; name the pool as the routers' configuration does");
    } else {
      builder.zooKeeper(given.backend(), zookeeper, pool);
    }
    if (given.database() != null && given.backend() == ServerKind.MEMCACHED) {
      throw new WrongSetting("database", "memcached has no databases; leave it out");
    }
    WrongSetting.check("database", given.database(), builder::database);
  }

  private void logIn() {
    String user = given.user();
    // As ${CACHE_PASSWORD:} leaves it where there is none.
    String password = StringUtils.hasLength(given.password()) ? given.password() : null;
    if (user != null && password == null) {
      throw new WrongSetting("password", "ringway.user has no password; set both or neither");
    }
    WrongSetting.check(
        "password",
        password,
        user == null ? builder::password : secret -> builder.password(user, secret));
    WrongSetting.check("handover-password", given.handoverPassword(), builder::handoverPassword);
  }

  private void secure(RingwayProperties.Tls tls) {
    if (Objects.equals(tls.enabled(), false)) {
      return;
    }
    Path key = tls.key();
    if ((tls.certificate() == null) != (key == null)) {
      throw new WrongSetting(
          key == null ? "tls.key" : "tls.certificate",
          "a client's certificate and its key go together; set both or neither");
    }
    if (tls.enabled() != null || key != null || tls.name() != null) {
      builder.tls();
    }
    WrongSetting.check("tls.ca", readable("tls.ca", tls.ca()), builder::tls);
    WrongSetting.check(
        "tls.certificate",
        readable("tls.certificate", tls.certificate()),
        certificate ->
            builder.clientCertificate(certificate, requireNonNull(readable("tls.key", key))));
    WrongSetting.check("tls.name", tls.name(), builder::tlsServerName);
  }

  private static @Nullable Path readable(String property, @Nullable Path file) {
    if (file != null && !Files.isReadable(file)) {
      throw new WrongSetting(
          property, "cannot read %s; give the path of a PEM file".formatted(file));
    }
    return file;
  }
}
