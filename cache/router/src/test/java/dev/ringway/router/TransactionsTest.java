package dev.ringway.router;

import static dev.ringway.testkit.Wire.resp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TransactionsTest {
  private static final String HERE = Rig.keyOn(0);
  private static final String THERE = Rig.keyOn(1);
  private static final String CONFLICT = "*-1\r\n";

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void batchAcrossServersGetsOneArrayInOrder() {
    for (List<Integer> ports : List.of(rig.threeNodes(), Rig.ports(rig.three(RealServer::redis)))) {
      Wire client = rig.connect(rig.router(Protocol.RESP, ports));

      assertThat(
              exec(
                  client,
                  "MSET " + HERE + " 1 " + THERE + " x",
                  "EXPIRE " + THERE + " 60",
                  "PING",
                  "INCR " + HERE,
                  "INCR " + THERE,
                  "MGET " + THERE + " none " + HERE,
                  "DBSIZE",
                  "DEL " + HERE + " " + THERE))
          .isEqualTo(
              "*8\r\n+OK\r\n:1\r\n+PONG\r\n:2\r\n-ERR value is not an integer or out of range\r\n"
                  + "*3\r\n$1\r\nx\r\n$-1\r\n$1\r\n2\r\n:2\r\n:2\r\n");
      assertThat(exec(client)).isEqualTo("*0\r\n");
      assertThat(exec(client, "SET k v")).isEqualTo("*1\r\n+OK\r\n");
    }
  }

  @Test
  void whatCannotBeRightIsRefusedBeforeAnythingRuns() {
    Wire client = rig.connect(rig.router(Protocol.RESP, Rig.ports(rig.three(RealServer::redis))));
    String both = HERE + " " + THERE;

    Map.of(
            "SUNION " + both,
            "CROSSSLOT",
            "EVAL return 2 " + both,
            "CROSSSLOT",
            "RENAME " + both,
            "CROSSSLOT",
            "SELECT 1",
            "before MULTI",
            "SCRIPT FLUSH",
            "before MULTI",
            "MOVE k 1",
            "before MULTI",
            "CLIENT SETNAME n",
            "before MULTI",
            "BLPOP k 0",
            "previous errors",
            "GET",
            "previous errors")
        .forEach(
            (command, cause) ->
                assertThat(exec(client, "SET " + HERE + " 1", command, "SET " + THERE + " 1"))
                    .startsWith("-EXECABORT")
                    .contains(cause));
    assertThat(client.call("DBSIZE")).isEqualTo(":0\r\n");
  }

  @Test
  void transactionsOfManyClientsOnOneLinkStayWhole() {
    int router = rig.router(Protocol.RESP, Rig.ports(rig.three(RealServer::redis)));
    String padding = "x".repeat(60_000);
    List<Wire> clients = Stream.generate(() -> rig.connect(router)).limit(6).toList();

    clients.parallelStream()
        .forEach(
            client -> {
              for (int round = 0; round < 50; round++) {
                assertThat(
                        exec(
                            client,
                            "INCR {t}n",
                            "SET {t}a " + padding,
                            "SET {t}b " + padding,
                            "DECR {t}n"))
                    .isEqualTo("*4\r\n:1\r\n+OK\r\n+OK\r\n:0\r\n");
                assertThat(client.call("GET", "{t}n")).isEqualTo("$1\r\n0\r\n");
              }
            });
  }

  @Test
  void deadServerCostsOnlyItsOwnCommands() {
    List<RealServer> servers = rig.three(RealServer::redis);
    Wire client = rig.connect(rig.router(Protocol.RESP, Rig.ports(servers)));
    assertThat(client.call("DBSIZE")).isEqualTo(":0\r\n");
    servers.get(1).kill();

    assertThat(exec(client, "INCR " + THERE, "INCR " + HERE))
        .matches("\\*2\r\n-ERR .*unavailable.*\r\n:1\r\n");
    assertThat(exec(client, "INCR " + THERE)).startsWith("-ERR").contains("unavailable");
  }

  @Test
  void watchOnASilentServerSoonFailsAtOnce() {
    RealServer server = rig.own(RealServer.redis());
    var pool =
        Rig.pool(List.of(server.port()), PoolSettings.Data.CACHE, Duration.ofMillis(200), null, 0);
    Wire client = rig.connect(rig.router(Protocol.RESP, pool));
    Wire direct = rig.connect(server.port());
    await().until(() -> client.call("SET", "k", "v").startsWith("+OK"));
    server.pause();

    for (int i = 0; i < 30; i++) {
      assertThat(client.call("WATCH", "k")).startsWith("-ERR");
      client.call("UNWATCH");
    }

    assertThat(exec(client, "GET k")).isEqualTo("*1\r\n$-1\r\n");
    server.resume();
    assertThat(direct.call("CLIENT", "LIST").lines().count()).isLessThan(15);
  }

  @Test
  void serverThatWillNotQueueACommandSaysWhy() {
    Wire client = rig.connect(rig.router(Protocol.RESP, rig.threeNodes()));

    assertThat(exec(client, "SET k v", "LPUSH k v"))
        .startsWith("-EXECABORT")
        .contains("no 'lpush' command");
    assertThat(client.call("EXISTS", "k")).isEqualTo(":0\r\n");
  }

  @Test
  void watchKeepsACounterExact() {
    for (List<Integer> ports : List.of(rig.threeNodes(), Rig.ports(rig.three(RealServer::redis)))) {
      int router = rig.router(Protocol.RESP, ports);
      List<Wire> clients = Stream.generate(() -> rig.connect(router)).limit(4).toList();
      clients.get(0).call("SET", "n", "0");

      clients.parallelStream()
          .forEach(client -> IntStream.range(0, 50).forEach(round -> addOne(client)));

      assertThat(clients.get(0).call("GET", "n")).isEqualTo("$3\r\n200\r\n");
    }
  }

  private static void addOne(Wire client) {
    long next;
    do {
      client.send(resp("WATCH", "n") + resp("GET", "n"));
      assertThat(client.readResp()).isEqualTo("+OK\r\n");
      next = Long.parseLong(client.readResp().lines().toList().get(1)) + 1;
    } while (exec(client, "SET n " + next).equals(CONFLICT));
  }

  @Test
  void watchSeesWritesUntilItEnds() {
    int router = rig.router(Protocol.RESP, Rig.ports(rig.three(RealServer::redis)));
    Wire client = rig.connect(router);
    Wire other = rig.connect(router);

    client.call("WATCH", "k");
    other.call("SET", "k", "1");
    assertThat(exec(client, "INCR k")).isEqualTo(CONFLICT);

    client.call("WATCH", "k");
    client.call("UNWATCH");
    other.call("SET", "k", "2");
    client.call("WATCH", "{k}other");
    assertThat(exec(client, "INCR k")).isEqualTo("*1\r\n:3\r\n");

    client.call("HELLO", "3");
    client.call("WATCH", "k");
    other.call("SET", "k", "4");
    assertThat(exec(client)).isEqualTo("_\r\n");
  }

  @Test
  void watchThatLostItsConnectionNeverWins() {
    RealServer server = rig.own(RealServer.redis());
    Wire client = rig.connect(rig.router(Protocol.RESP, List.of(server.port())));
    Wire direct = rig.connect(server.port());
    client.call("WATCH", "k");

    direct.call("CLIENT", "KILL", "TYPE", "normal");
    direct.call("SET", "k", "newer");
    await().until(() -> client.call("GET", "k").contains("newer"));

    assertThat(exec(client, "SET k older")).isEqualTo(CONFLICT);
    assertThat(direct.call("GET", "k")).contains("newer");
  }

  @Test
  void watchAcrossServersIsRefusedAndSoIsItsTransaction() {
    Wire client = rig.connect(rig.router(Protocol.RESP, rig.threeNodes()));

    assertThat(client.call("WATCH", HERE, THERE)).startsWith("-CROSSSLOT");
    assertThat(exec(client, "SET " + HERE + " 1"))
        .startsWith("-EXECABORT")
        .contains("WATCH failed");
    client.call("WATCH", HERE);
    assertThat(client.call("WATCH", THERE)).startsWith("-CROSSSLOT");
    assertThat(exec(client, "SET " + HERE + " 1")).startsWith("-EXECABORT");
    client.call("WATCH", HERE);
    assertThat(exec(client, "SET " + HERE + " 1", "SET " + THERE + " 1"))
        .startsWith("-EXECABORT")
        .contains("hash tag");
    client.call("WATCH", HERE);
    client.call("SELECT", "1");
    assertThat(exec(client, "SET " + HERE + " 1")).startsWith("-EXECABORT").contains("SELECT");
    assertThat(client.call("DBSIZE") + client.call("SELECT", "0") + client.call("DBSIZE"))
        .isEqualTo(":0\r\n+OK\r\n:0\r\n");
  }

  @Test
  void clientsThatWatchInTurnShareFewConnections() {
    RealServer server = rig.own(RealServer.redis());
    int router = rig.router(Protocol.RESP, List.of(server.port()));

    for (int i = 0; i < 40; i++) {
      try (Wire client = Wire.to(router)) {
        assertThat(client.call("WATCH", "k")).isEqualTo("+OK\r\n");
      }
    }

    assertThat(rig.connect(server.port()).call("CLIENT", "LIST").lines().count()).isLessThan(20);
  }

  /** Sends a whole transaction at once, as clients do, and returns the reply to its EXEC. */
  private static String exec(Wire client, String... commands) {
    client.send(
        resp("MULTI")
            + Stream.of(commands)
                .map(command -> resp(command.split(" ")))
                .collect(Collectors.joining())
            + resp("EXEC"));
    IntStream.rangeClosed(0, commands.length).forEach(queued -> client.readResp());
    return client.readResp();
  }
}
