package dev.ringway.app.config;

import static dev.ringway.protocol.Protocol.MEMCACHED;
import static dev.ringway.protocol.Protocol.RESP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.pool.Backend;
import dev.ringway.pool.PoolAccess;
import dev.ringway.pool.PoolSettings;
import dev.ringway.pool.PoolSettings.Data;
import dev.ringway.protocol.Credentials;
import dev.ringway.ring.Distribution;
import dev.ringway.ring.KeyHash;
import dev.ringway.ring.Placement;
import dev.ringway.ring.Server;
import dev.ringway.router.Route;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TwemproxyFormatTest extends ConfigFiles {
  private static final String POOL = "p:\n  listen: 127.0.0.1:2\n  servers:\n  - a:1:1\n";

  @Test
  void theDefaultsAreTwemproxys() {
    Placement placement = Placement.of(Distribution.KETAMA).withHash(KeyHash.FNV1A_64);
    List<Server> servers = List.of(new Server("a", 1, 1, null));
    assertThat(route(POOL))
        .isEqualTo(
            new Route(
                new PoolSettings(
                    "p",
                    Backend.MEMCACHED,
                    placement,
                    servers,
                    Data.CACHE,
                    PoolSettings.NO_TIMEOUT,
                    0,
                    false,
                    false,
                    false,
                    PoolAccess.OPEN),
                Map.of(
                    MEMCACHED,
                    new ListenSettings(
                        Address.loopback(2), 512, Integer.MAX_VALUE, false, false, 0))));
    assertThat(load(POOL).notes()).isEmpty();
  }

  @Test
  void everyKeyTakesEffect() {
    Route route =
        route(
            """
            p:
              listen: /run/p.sock 0666
              hash: murmur
              hash_tag: $$
              distribution: modula
              timeout: 400
              backlog: 5
              client_connections: 6
              redis: true
              tcpkeepalive: true
              reuseport: true
              redis_auth: 007
              preconnect: true
              servers:
               - /run/a.sock:2 first
               - ::1:7:3
               - b.example:8:1 c:9
            """);
    Placement placement =
        Placement.of(Distribution.MODULA).withHash(KeyHash.MURMUR).withHashTag("$$");
    List<Server> servers =
        List.of(
            new Server("/run/a.sock", 0, 2, "first"),
            new Server("::1", 7, 3, null),
            new Server("b.example", 8, 1, "c:9"));
    assertThat(route.pool())
        .isEqualTo(
            new PoolSettings(
                "p",
                Backend.REDIS,
                placement,
                servers,
                Data.STORE,
                Duration.ofMillis(400),
                0,
                true,
                true,
                false,
                new PoolAccess(new Credentials(null, "007"), null, null)));
    assertThat(route.listeners())
        .isEqualTo(
            Map.of(
                RESP,
                new ListenSettings(
                    new Address.Unix(Path.of("/run/p.sock")), 5, 6, true, true, 0666)));
  }

  @Test
  void theDatabaseIsTheOneThatTwemproxyReallyUsed() {
    String database = "  redis: true\n  redis_db: 3\n";
    assertThat(route(POOL + database).pool().database()).isEqualTo(3);
    assertThat(
            List.of(POOL + database + "  redis_auth: x", POOL.replace("a:1:1", "/a:1") + database))
        .allSatisfy(
            file -> {
              assertThat(route(file).pool().database()).isZero();
              assertThat(load(file).notes())
                  .singleElement()
                  .asString()
                  .contains("line 6", "uses database 0");
            });
    assertThat(refusal(POOL + "  - /b:1\n" + database)).contains("line 7", "two databases");
  }

  @Test
  void ejectionAndExtraConnectionsStartWithOneLineEach() {
    String more =
        "  auto_eject_hosts: true\n  server_retry_timeout: 1\n  server_failure_limit: 1\n  server_connections: 4\n";
    assertThat(route(POOL).pool().failsOver()).isFalse();
    assertThat(route(POOL + more).pool().failsOver()).isTrue();
    assertThat(load(POOL + more).uncoordinatedNotes())
        .satisfiesExactly(
            note -> assertThat(note).contains("line 5", "--zookeeper").hasLineCount(1));
    assertThat(load(POOL + more).notes())
        .satisfiesExactly(
            note -> assertThat(note).contains("line 8", "stay in order").hasLineCount(1));
  }

  @Test
  void aRedisPoolThatEjectsIsToldWhatToAdd() {
    String store = POOL + "  redis: true\n  auto_eject_hosts: true\n";
    assertThat(route(store).pool().data()).isEqualTo(PoolSettings.Data.STORE);
    assertThat(load(store).notes())
        .satisfiesExactly(
            note -> assertThat(note).contains("line 6", "'data: cache'").hasLineCount(1));
    assertThat(load(store).uncoordinatedNotes()).isEmpty();

    String cache = store + "  data: cache\n";
    assertThat(route(cache).pool().data()).isEqualTo(PoolSettings.Data.CACHE);
    assertThat(load(cache).notes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"pools", "nodes", "servers", "listen"})
  void aPoolMayHaveTheNameOfAKeyword(String name) {
    assertThat(route(POOL.replace("p:", name + ":")).pool().name()).isEqualTo(name);
    assertThat(route("pools: {" + name + ": {resp_listen: 2, servers: ['a:1']}}").pool().name())
        .isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          distribution: random     | use ketama or modula
          hash: fnv1a64            | did you mean 'fnv1a_64'?
          auto_eject_host: true    | did you mean 'auto_eject_hosts'?
          timeout: 1s              | whole number
          server_connections: 0    | 1 or more
          server_failure_limit: -1 | 0 or more
          redis_auth: x            | add 'redis: true'
          - b:11211                | host:port:weight
          - b:11211:0              | 1 or more
          - b:0:1                  | not a port
          """)
  void aWrongLineIsNamedWithItsFix(String wrong, String fix) {
    assertThat(refusal(POOL + "  " + wrong)).contains("file.yml, line 5: ", fix);
  }

  @Test
  void twoPoolsCannotShareAListenerOrAName() {
    assertThat(refusal(POOL + POOL.replace("p:", "q:")))
        .contains("line 6: ", "already taken", "line 2");
    assertThat(refusal(POOL + POOL)).contains("line 5: ", "already set on line 1");
  }
}
