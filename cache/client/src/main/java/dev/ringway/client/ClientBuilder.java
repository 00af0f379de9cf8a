package dev.ringway.client;

import dev.ringway.pool.Pool;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.transport.ClientTls;
import dev.ringway.transport.TlsIdentity;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settings for a {@link RingwayClient}. Name the servers in exactly one way. */
public final class ClientBuilder {
  private static final Pattern HOST_AND_PORT = Pattern.compile("\\[?([^\\s,/]+?)]?:([0-9]{1,5})");

  private @Nullable ServerKind kind;
  private List<Server> servers = List.of();
  private @Nullable Placement placement;
  private @Nullable String zooKeeper;
  private String pool = "client";
  private @Nullable Credentials credentials;
  private @Nullable String handoverPassword;
  private boolean usesTls;
  private @Nullable Path ca;
  private @Nullable TlsIdentity identity;
  private @Nullable String serverName;
  private @Nullable PoolAccess poolAccess;
  private int database;
  private Duration timeout = PoolSettings.DEFAULT_TIMEOUT;
  private int maxPending = 65_536;
  private int maxValueBytes = 1_000_000;

  ClientBuilder() {}

  /** Uses Ringway nodes, each as {@code host:port}. */
  public ClientBuilder nodes(String... addresses) {
    return servers(ServerKind.NODES, addresses);
  }

  /** Uses memcached servers, each as {@code host:port} or the path of a unix socket. */
  public ClientBuilder memcached(String... addresses) {
    return servers(ServerKind.MEMCACHED, addresses);
  }

  /** Uses Redis or Valkey servers, each as {@code host:port} or the path of a unix socket. */
  public ClientBuilder redis(String... addresses) {
    return servers(ServerKind.REDIS, addresses);
  }

  public ClientBuilder servers(ServerKind kind, String... addresses) {
    return servers(kind, Stream.of(addresses).map(ClientBuilder::server).toList());
  }

  /**
   * Uses servers that may have names and weights. If routers coordinate them, the client follows
   * the ring in their markers in place of this list.
   */
  public ClientBuilder servers(ServerKind kind, List<Server> servers) {
    if (servers.isEmpty()) {
      throw new IllegalArgumentException("the list of servers is empty; give at least one");
    }
    choose(kind);
    this.servers = List.copyOf(servers);
    return this;
  }

  /**
   * Follows a ring that a router has founded. It needs the dependency {@code ringway-cluster}.
   *
   * @param connectString {@code HOST:PORT,...[/PATH]}, as the routers have it
   * @param pool the pool's name in the routers' configuration
   */
  public ClientBuilder zooKeeper(ServerKind kind, String connectString, String pool) {
    choose(kind);
    zooKeeper = connectString;
    this.pool = pool;
    return this;
  }

  /** Uses a pool as a router has it: its servers, placement, database, passwords and TLS. */
  public ClientBuilder pool(PoolSettings settings) {
    poolAccess = settings.access();
    Duration given = settings.timeout();
    return servers(ServerKind.of(settings.backend()), settings.servers())
        .placement(settings.placement())
        .database(settings.database())
        .timeout(
            given.equals(PoolSettings.NO_TIMEOUT) || given.compareTo(timeout) < 0
                ? timeout
                : given);
  }

  private void choose(ServerKind chosen) {
    if (kind != null) {
      throw new IllegalStateException("the servers are named already; name them all in one call");
    }
    kind = chosen;
  }

  /** Sets how a fixed list shares out its keys. All its clients must agree. */
  public ClientBuilder placement(Placement placement) {
    this.placement = placement;
    return this;
  }

  /** Sets the password that the servers ask for. */
  public ClientBuilder password(String password) {
    credentials = new Credentials(null, password);
    return this;
  }

  public ClientBuilder password(String user, String password) {
    credentials = new Credentials(user, password);
    return this;
  }

  /**
   * Sets the password of the routers' handover and of the ring in ZooKeeper, if that is not the
   * servers' own.
   */
  public ClientBuilder handoverPassword(String password) {
    handoverPassword = password;
    return this;
  }

  /** Connects by TLS, and trusts the authorities that the JDK trusts. */
  public ClientBuilder tls() {
    usesTls = true;
    return this;
  }

  /** Connects by TLS, and trusts only the certificates in this PEM file. */
  public ClientBuilder tls(Path ca) {
    this.ca = ca;
    return tls();
  }

  /** Connects by TLS, and shows the servers the certificate in these PEM files. */
  public ClientBuilder clientCertificate(Path certificate, Path key) {
    identity = new TlsIdentity(certificate, key);
    return tls();
  }

  /** Connects by TLS, and expects this name in every server's certificate, in place of its host. */
  public ClientBuilder tlsServerName(String name) {
    serverName = name;
    return tls();
  }

  /** Selects a database of Redis or Valkey; 0 by default. */
  public ClientBuilder database(int database) {
    this.database = Limits.within("database", database, 0, Integer.MAX_VALUE);
    return this;
  }

  /** Sets how long one exchange with the ring may take; a second by default. */
  public ClientBuilder timeout(Duration timeout) {
    this.timeout = Limits.atLeast("timeout", timeout, 2);
    return this;
  }

  /** Sets how many calls may wait for the ring before more are refused; 65,536 by default. */
  public ClientBuilder maxPending(int calls) {
    maxPending = Limits.within("maxPending", calls, 1, 1 << 20);
    return this;
  }

  /** Sets the largest encoded value; by default 1,000,000, which any server takes. */
  public ClientBuilder maxValueBytes(int bytes) {
    maxValueBytes = Limits.within("maxValueBytes", bytes, 1, 64 << 20);
    return this;
  }

  /**
   * Starts the client. With a fixed list it does not wait for the servers, so an application can
   * start while they are down.
   *
   * @throws CacheUnavailableException if ZooKeeper does not answer, has no such pool, or wants
   *     another password
   */
  public RingwayClient connect() {
    if (kind == null) {
      throw new IllegalStateException(
          "no servers are named; call nodes, memcached, redis or zooKeeper first");
    }
    if (database != 0 && kind == ServerKind.MEMCACHED) {
      throw new IllegalStateException("memcached has no databases; leave database out");
    }
    ClientSettings settings = new ClientSettings(kind, timeout, maxPending, maxValueBytes);
    if (zooKeeper == null) {
      Placement chosen = Objects.requireNonNullElse(placement, Placement.DEFAULT);
      return new RingwayClient(settings, new Pool(poolOf(settings, chosen, servers)), () -> {});
    }
    if (placement != null) {
      throw new IllegalStateException("ZooKeeper has the ring's placement; leave placement out");
    }
    return follow(settings, zooKeeper);
  }

  private RingwayClient follow(ClientSettings settings, String connectString) {
    try {
      return ZooKeeperRing.follow(
          connectString,
          pool,
          access().ringPassword(),
          settings,
          members -> poolOf(settings, members.placement(), members.servers()));
    } catch (NoClassDefFoundError missing) {
      throw new IllegalStateException(
          "following ZooKeeper needs the dependency dev.ringway:ringway-cluster", missing);
    }
  }

  /** A link gives up just before its callers do, so that they learn which server is at fault. */
  private PoolSettings poolOf(ClientSettings settings, Placement chosen, List<Server> members) {
    return new PoolSettings(
        pool,
        settings.kind().backend,
        chosen,
        members,
        PoolSettings.Data.CACHE,
        timeout.minus(timeout.dividedBy(10)),
        database,
        /* preconnect= */ true,
        /* keepAlive= */ true,
        /* failsOver= */ false,
        access());
  }

  private PoolAccess access() {
    return poolAccess != null
        ? poolAccess
        : new PoolAccess(credentials, usesTls ? readTls() : null, handoverPassword);
  }

  private ClientTls readTls() {
    ClientTls tls = ClientTls.of(ca, identity);
    return serverName == null ? tls : tls.expecting(serverName);
  }

  private static Server server(String text) {
    String address = text.strip();
    if (address.startsWith("/")) {
      return new Server(address, 0, 1, null);
    }
    Matcher parts = HOST_AND_PORT.matcher(address);
    if (!parts.matches() || Integer.parseInt(parts.group(2)) == 0) {
      throw new IllegalArgumentException(
          "'%s' is not one server's address; write host:port or /socket/path".formatted(text));
    }
    return new Server(parts.group(1), Integer.parseInt(parts.group(2)), 1, null);
  }
}
