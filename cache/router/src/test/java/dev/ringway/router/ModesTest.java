package dev.ringway.router;

import static dev.ringway.pool.PoolSettings.Data.CACHE;
import static dev.ringway.pool.PoolSettings.Data.STORE;
import static dev.ringway.testkit.Wire.resp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.pool.Marker;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each client has its own database and version of RESP, though clients share connections. */
class ModesTest {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void pipelineThatChangesModeRunsInOrder() {
    for (List<Integer> ports : List.of(rig.threeNodes(), Rig.ports(rig.three(RealServer::redis)))) {
      int router = rig.router(Protocol.RESP, ports);
      Wire client = rig.connect(router);
      Wire real = rig.connect(rig.own(RealServer.redis()).port());
      List<String> commands =
          List.of(
              "SET k zero",
              "SELECT 1",
              "GET k",
              "HSET k f one",
              "HELLO 3",
              "HGETALL k",
              "MGET a k",
              "KEYS *",
              "MOVE k 2",
              "DBSIZE",
              "SELECT 2",
              "TYPE k",
              "FLUSHDB",
              "RESET",
              "GET k",
              "GET none",
              "SELECT 3",
              "SET k three",
              "SELECT 0",
              "FLUSHALL",
              "SELECT 3",
              "GET k",
              "SELECT 16");
      String all =
          commands.stream().map(command -> resp(command.split(" "))).collect(Collectors.joining());

      client.send(all);
      real.send(all);

      for (String command : commands) {
        int compared = command.startsWith("HELLO") ? 1 : Integer.MAX_VALUE;
        assertThat(client.readResp().lines().limit(compared))
            .as(command)
            .containsExactlyElementsOf(real.readResp().lines().limit(compared).toList());
      }
    }
  }

  @Test
  void keysListsEveryServer() {
    Wire client = rig.connect(rig.router(Protocol.RESP, Rig.ports(rig.three(RealServer::redis))));
    List<String> keys = IntStream.range(0, 3).mapToObj(Rig::keyOn).toList();
    keys.forEach(key -> client.call("SET", key, "v"));
    client.call("SET", "other", "v");

    assertThat(client.call("KEYS", "key*").lines().filter(line -> line.matches("\\w+")))
        .containsExactlyInAnyOrderElementsOf(keys);
  }

  @Test
  void cacheMissesInTheClientsVersionWhileAServerIsDown() {
    List<RealServer> servers = rig.three(RealServer::redis);
    Wire client =
        rig.connect(
            rig.router(Protocol.RESP, Rig.pool(Rig.ports(servers), CACHE, Rig.PATIENT, null, 0)));
    client.call("HELLO", "3");
    client.call("SET", Rig.keyOn(0), "v");
    servers.get(1).kill();

    assertThat(client.call("GET", Rig.keyOn(1))).isEqualTo("_\r\n");
    assertThat(client.call("MGET", Rig.keyOn(1), Rig.keyOn(0))).isEqualTo("*2\r\n_\r\n$1\r\nv\r\n");
  }

  @Test
  void databaseThatTheServerLacksFailsOnlyItsOwnRequests() {
    int server = rig.own(RealServer.redis("--databases", "2")).port();
    Wire client = rig.connect(rig.router(Protocol.RESP, List.of(server)));

    client.call("SELECT", "5");
    assertThat(client.call("SET", "k", "v")).contains("refused database 5");
    client.call("SELECT", "0");
    assertThat(client.call("DBSIZE") + client.call("FLUSHALL")).isEqualTo(":0\r\n+OK\r\n");
  }

  @Test
  void databaseWithAnotherRingsMarkerIsRefused() {
    int server = rig.own(RealServer.redis()).port();
    Wire direct = rig.connect(server);
    direct.call("SELECT", "4");
    direct.call("SET", Marker.KEY, "another ring");
    Wire client = rig.connect(rig.router(Protocol.RESP, List.of(server)));

    client.call("SELECT", "4");

    assertThat(client.call("SET", "k", "v")).contains("belongs to another pool");
    client.call("SELECT", "0");
    client.call("SET", "k", "v");
    assertThat(
            List.of(
                client.call("MOVE", "k", "4"),
                client.call("COPY", "k", "k", "DB", "4"),
                client.call("FLUSHALL")))
        .allMatch(reply -> reply.contains("belongs to another pool"));
    assertThat(direct.call("DBSIZE") + client.call("DBSIZE")).isEqualTo(":1\r\n:1\r\n");
  }

  @Test
  void poolsThatShareAServerKeepToTheirOwnDatabases() {
    List<Integer> server = List.of(rig.own(RealServer.redis()).port());
    List<Route> routes = new ArrayList<>();
    for (int database = 0; database < 2; database++) {
      PoolSettings pool = Rig.pool(server, STORE, Rig.PATIENT, null, database);
      routes.add(
          new Route(
              pool, Map.of(Protocol.RESP, ListenSettings.on(Address.loopback(Ports.free())))));
    }
    rig.own(Router.start(routes, rig.own(EventLoops.start("shared", 1))));
    List<Wire> clients =
        routes.stream()
            .map(
                route ->
                    rig.connect(
                        ((Address.Tcp) route.listeners().get(Protocol.RESP).address()).port()))
            .toList();
    clients.forEach(client -> client.call("SET", "k", "v"));

    for (Wire client : clients) {
      assertThat(
              List.of(
                  client.call("SELECT", "1"),
                  client.call("MOVE", "k", "1"),
                  client.call("COPY", "k", "k", "DB", "0")))
          .allMatch(reply -> reply.startsWith("-ERR DB index is out of range"));
    }
    clients.get(0).call("FLUSHALL");
    assertThat(clients.get(0).call("DBSIZE") + clients.get(1).call("DBSIZE"))
        .isEqualTo(":0\r\n:1\r\n");
  }
}
