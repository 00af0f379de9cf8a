package dev.ringway.app.config;

import static dev.ringway.protocol.Protocol.MEMCACHED;
import static dev.ringway.protocol.Protocol.RESP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.node.NodeSettings;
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
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.transport.Address;
import dev.ringway.transport.ListenSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RingwayFormatTest extends ConfigFiles {
  @Test
  void aPoolDefaultsToRingwayNodesOnLoopbackWithAOneSecondTimeout() {
    List<Server> servers = List.of(new Server("a", 1, 1, null));
    assertThat(route("pools: {p: {memcache_listen: 2, resp_listen: 3, servers: ['a:1']}}"))
        .isEqualTo(
            new Route(
                new PoolSettings(
                    "p",
                    Backend.RINGWAY,
                    Placement.DEFAULT,
                    servers,
                    Data.CACHE,
                    Duration.ofSeconds(1),
                    0,
                    false,
                    true,
                    true,
                    PoolAccess.OPEN),
                Map.of(
                    MEMCACHED,
                    ListenSettings.on(Address.loopback(2)),
                    RESP,
                    ListenSettings.on(Address.loopback(3)))));
  }

  @Test
  void everyKeyOfAPoolTakesEffect() {
    Route route =
        route(
            """
            pools:
              p:
                backend: valkey
                resp_listen: /run/p.sock
                socket_permissions: 0660
                backlog: 5
                max_connections: 6
                reuse_port: true
                keep_alive: false
                distribution: ring
                hash: md5
                hash_tag: "[]"
                points_per_server: 10
                data: cache
                timeout: none
                server_password: " 007 "
                database: 3
                preconnect: yes
                servers:
                  - "[::1]:7"
                  - {address: /run/a.sock, weight: 2, name: a}
            """);
    Placement placement = new Placement(Distribution.RING, KeyHash.MD5, "[]", 10);
    List<Server> servers =
        List.of(new Server("::1", 7, 1, null), new Server("/run/a.sock", 0, 2, "a"));
    assertThat(route.pool())
        .isEqualTo(
            new PoolSettings(
                "p",
                Backend.VALKEY,
                placement,
                servers,
                Data.CACHE,
                Duration.ZERO,
                3,
                true,
                false,
                true,
                new PoolAccess(new Credentials(null, " 007 "), null, null)));
    assertThat(route.listeners())
        .isEqualTo(
            Map.of(
                RESP,
                new ListenSettings(
                    new Address.Unix(Path.of("/run/p.sock")), 5, 6, true, false, 0660)));
  }

  @Test
  void aNameIsTheSameHoweverItsAccentsAreStored() {
    String file = "pools: {p: {resp_listen: 3, servers: [{address: 'a:1', name: caf\u00e9}]}}";
    assertThat(route(file.replace("\u00e9", "e\u0301"))).isEqualTo(route(file));
  }

  @Test
  void aRedisPoolIsAStore() {
    assertThat(
            route("pools: {p: {backend: redis, resp_listen: 3, servers: ['a:1']}}").pool().data())
        .isEqualTo(Data.STORE);
  }

  @Test
  void aPoolRefersToNodesByNameWhereverTheyStandInTheFile() {
    Configuration configuration =
        load(
            """
            pools:
              p: {resp_listen: 9, servers: [a, {address: b, weight: 3}]}
            nodes:
              a: {listen: 1}
              b: {listen: "0.0.0.0:2", resp_listen: 3, memory: 1G, max_value_size: 2mb, eviction: LRU}
            """);
    assertThat(configuration.routes().get(0).pool().servers())
        .containsExactly(new Server("127.0.0.1", 1, 1, "a"), new Server("127.0.0.1", 2, 3, "b"));
    assertThat(configuration.nodes().get("b"))
        .isEqualTo(
            new NodeSettings(
                new StoreSettings(1 << 30, 2 << 20, Eviction.LRU, 2),
                ListenSettings.on(new Address.Tcp("0.0.0.0", 2)),
                ListenSettings.on(Address.loopback(3))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          timout: 1s             | 5 | unknown key 'timout' in p; did you mean 'timeout'?
          colour: red            | 5 | use one of backend,
          RESP-listen: 3         | 5 | already set on line 3
          timeout: 400           | 5 | like 400ms
          timeout:               | 5 | has no value
          timeout: 999999h       | 2 | out of range
          backend: memcached     | 3 | does not translate
          backend: reddis        | 5 | did you mean 'redis'?
          memcache_listen: 2     | 3 | already taken by
          memcache_listen: 70000 | 5 | use 1 to 65535
          hash_tag: {}           | 5 | put it in quotes
          hash_tag: "{"          | 5 | two ASCII characters
          points_per_server: 10  | 5 | use the distribution ring
          database: 1            | 5 | add 'backend: redis'
          preconnect: maybe      | 5 | use true or false
          max_connections: 0     | 5 | 1 or more
          """)
  void aWrongLineIsNamedWithItsFix(String wrong, int line, String fix) {
    assertThat(refusal("pools:\n  p:\n    resp_listen: 2\n    servers: ['a:1']\n    " + wrong))
        .contains("file.yml, line " + line + ": ", fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          []                   | needs a list
          ['a:1', 'a:1']       | listed twice
          ['10.0.0.1:11211:1'] | weight: 2
          [node1]              | did you mean 'node-1'?
          ['localhost:2']      | own listener
          [{name: a}]          | 'address' is missing
          """)
  void wrongServersAreRefused(String servers, String fix) {
    assertThat(
            refusal(
                "nodes: {node-1: {listen: 1}}\npools: {p: {resp_listen: 2, servers: "
                    + servers
                    + "}}"))
        .contains("line 2: ", fix);
  }

  @Test
  void missingAndMisspelledSectionsAreRefused() {
    assertThat(refusal("pool: {p: {resp_listen: 2}}")).contains("did you mean 'pools'?");
    assertThat(refusal("pools: {p: {servers: ['a:1']}}"))
        .contains("add memcache_listen or resp_listen");
    assertThat(refusal("nodes: {n: {memory: 1g}}")).contains("'listen' is missing");
    assertThat(refusal("nodes: {n: {listen: 1, memory: 64}}"))
        .contains("line 1: memory is 64 bytes");
  }
}
