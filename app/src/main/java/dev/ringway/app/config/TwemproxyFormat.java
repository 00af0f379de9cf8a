package dev.ringway.app.config;

import dev.ringway.app.input.Parse;
import dev.ringway.app.input.Problems;
import dev.ringway.app.input.Section;
import dev.ringway.app.input.Value;
import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.protocol.Protocol;
import dev.ringway.ring.Distribution;
import dev.ringway.ring.KeyHash;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.router.Route;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a nutcracker.yml, with twemproxy's meanings and defaults. */
final class TwemproxyFormat {
  private static final List<String> POOL_KEYS =
      List.of(
          "listen",
          "servers",
          "redis",
          "redis_auth",
          "redis_db",
          "data",
          "distribution",
          "hash",
          "hash_tag",
          "timeout",
          "backlog",
          "client_connections",
          "tcpkeepalive",
          "reuseport",
          "preconnect",
          "server_connections",
          "auto_eject_hosts",
          "server_retry_timeout",
          "server_failure_limit");
  private static final Set<KeyHash> HASHES = EnumSet.complementOf(EnumSet.of(KeyHash.XXH3));
  private static final int DEFAULT_BACKLOG = 512;

  private static final Pattern PATH_AND_MODE = Pattern.compile("(/.*) (\\d+)");
  private static final Pattern ADDRESS_WEIGHT_NAME =
      Pattern.compile("(/.+|\\S+):(-?\\w+)(?:\\s+(\\S+))?");
  private static final String SERVER_FORMS =
      "host:port:weight or /socket/path:weight, then an optional name";

  private final Configuration configuration;

  TwemproxyFormat(Configuration configuration) {
    this.configuration = configuration;
  }

  void read(Value top) {
    Problems problems = new Problems();
    top.named().forEach(entry -> problems.attempt(() -> readPool(entry)));
    problems.throwIfAny();
  }

  private void readPool(Value entry) {
    Section pool = entry.section(POOL_KEYS);
    Route route = entry.origin().check(() -> route(entry.key(), pool));
    configuration.addRoute(route, entry.origin());
    noteEjection(route.pool(), pool);
    noteServerConnections(entry.key(), pool);
  }

  private Route route(String name, Section pool) {
    boolean redis = pool.isOn("redis");
    Backend backend = redis ? Backend.REDIS : Backend.MEMCACHED;
    ListenSettings listener = listener(pool);
    Distribution distribution = pool.get("distribution", TwemproxyFormat::distribution, "ketama");
    Placement placement = Pools.withHashing(Placement.of(distribution), pool, HASHES);
    List<Server> servers =
        Pools.servers(pool, placement, List.of(listener), item -> item.as(TwemproxyFormat::server));
    PoolSettings settings =
        new PoolSettings(
            name,
            backend,
            placement,
            servers,
            Pools.data(pool, backend),
            Duration.ofMillis(pool.number("timeout", 0, 0)),
            database(name, pool, servers),
            pool.isOn("preconnect"),
            pool.isOn("tcpkeepalive"),
            pool.isOn("auto_eject_hosts"),
            new PoolAccess(credentials(pool), null, null));
    return new Route(settings, Map.of(redis ? Protocol.RESP : Protocol.MEMCACHED, listener));
  }

  private ListenSettings listener(Section pool) {
    Value listen = pool.require("listen");
    Matcher withMode = listen.as(PATH_AND_MODE::matcher);
    boolean hasMode = withMode.matches();
    Address address =
        listen.as(
            text ->
                Addresses.parse(hasMode ? withMode.group(1) : text, "host:port or /socket/path"));
    int clients = pool.number("client_connections", 0, 0);
    return new ListenSettings(
        configuration.claim(address, listen.origin()),
        Math.max(1, pool.number("backlog", 0, DEFAULT_BACKLOG)),
        clients == 0 ? Integer.MAX_VALUE : clients,
        pool.isOn("reuseport"),
        pool.isOn("tcpkeepalive"),
        hasMode ? listen.origin().check(() -> Addresses.permissions(withMode.group(2))) : 0);
  }

  private static Distribution distribution(String text) {
    if (text.equalsIgnoreCase("random")) {
      throw new IllegalArgumentException(
          "random sends each request to any server, so a read could return a value that was"
              + " replaced; use ketama or modula");
    }
    return Parse.choice(text, EnumSet.of(Distribution.KETAMA, Distribution.MODULA));
  }

  private static Server server(String text) {
    Matcher parts = ADDRESS_WEIGHT_NAME.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("this is not a server; write " + SERVER_FORMS);
    }
    Address address = Addresses.parse(parts.group(1), SERVER_FORMS);
    int weight = Parse.number(parts.group(2), 1, Integer.MAX_VALUE);
    // A path is hashed as written, and Path would tidy its slashes.
    return address instanceof Address.Unix
        ? new Server(parts.group(1), 0, weight, parts.group(3))
        : Addresses.server(address, weight, parts.group(3));
  }

  private static @Nullable Credentials credentials(Section pool) {
    Value auth = pool.find("redis_auth").orElse(null);
    if (auth == null || auth.verbatim().isEmpty()) {
      return null;
    }
    if (!pool.isOn("redis")) {
      throw auth.problem("redis_auth is only for a Redis pool; add 'redis: true', or remove it");
    }
    return auth.origin().check(() -> new Credentials(null, auth.verbatim()));
  }

  /**
   * Returns the database that twemproxy really used. Its SELECT goes before its AUTH and is
   * refused, and over a unix socket it sends none; either way the keys are in database 0.
   */
  private int database(String name, Section pool, List<Server> servers) {
    int asked = pool.number("redis_db", 0, 0);
    if (asked == 0 || !pool.isOn("redis")) {
      return 0;
    }
    boolean hasPassword = credentials(pool) != null;
    if (!hasPassword && servers.stream().noneMatch(Server::isUnixSocket)) {
      return asked;
    }
    Value setting = pool.require("redis_db");
    if (!hasPassword && !servers.stream().allMatch(Server::isUnixSocket)) {
      throw setting.problem(
          "twemproxy selects redis_db over TCP but not over unix sockets, so this pool's keys are"
              + " in two databases; move them to database 0 and remove the line");
    }
    note(
        setting,
        ("pool '%s' uses database 0, where twemproxy put its keys: twemproxy fails to select"
                + " redis_db %s. For database %d, use a ringway.yaml")
            .formatted(
                name, hasPassword ? "when there is a password" : "over unix sockets", asked));
    return 0;
  }

  private void noteEjection(PoolSettings settings, Section pool) {
    // These only tune ejection, but a wrong value is still a mistake.
    pool.number("server_retry_timeout", 0, 0);
    pool.number("server_failure_limit", 0, 0);
    Pools.noteFailover(configuration, settings, pool, "auto_eject_hosts");
  }

  private void noteServerConnections(String name, Section pool) {
    if (pool.number("server_connections", 1, 1) > 1) {
      note(
          pool.require("server_connections"),
          ("pool '%s' ignores server_connections: the router keeps one connection per thread to each"
                  + " server, so that a client's requests stay in order")
              .formatted(name));
    }
  }

  private void note(Value setting, String text) {
    configuration.addNote(setting.origin().say(text));
  }
}
