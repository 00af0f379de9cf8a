package dev.ringway.router;

import static dev.ringway.testkit.Wire.resp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** RENAME, RENAMENX and COPY between two servers. */
class RenameTest {
  private static final String HERE = Rig.keyOn(0);
  private static final String THERE = Rig.keyOn(1);

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void pipelinesGetTheRepliesOfOneRedis() {
    for (List<Integer> ports : List.of(rig.threeNodes(), Rig.ports(rig.three(RealServer::redis)))) {
      Wire client = rig.connect(rig.router(Protocol.RESP, ports));
      Wire real = rig.connect(rig.own(RealServer.redis()).port());
      Random random = new Random(1);
      List<String> forms =
          List.of(
              "SET A v",
              "HSET A f v",
              "EXPIRE A 100000",
              "DEL A",
              "RENAME A B",
              "RENAMENX A B",
              "COPY A B",
              "COPY A B REPLACE",
              "COPY A B DB 1",
              "COPY A B nonsense",
              "SELECT 0",
              "SELECT 1",
              "TYPE A",
              "PERSIST A",
              "HGETALL A");
      List<String> commands =
          random
              .ints(1500, 0, forms.size())
              .mapToObj(
                  form ->
                      forms
                          .get(form)
                          .replaceAll("\\bA\\b", "k" + random.nextInt(5))
                          .replaceAll("\\bB\\b", "k" + random.nextInt(5)))
              .toList();
      String all =
          commands.stream().map(command -> resp(command.split(" "))).collect(Collectors.joining());

      client.send(all);
      real.send(all);

      commands.forEach(
          command -> assertThat(client.readResp()).as(command).isEqualTo(real.readResp()));
    }
  }

  @Test
  void sourceStaysIfTheDestinationRefuses() {
    List<RealServer> servers = rig.three(RealServer::redis);
    Wire client = rig.connect(rig.router(Protocol.RESP, Rig.ports(servers)));
    client.call("SET", HERE, "precious");
    rig.connect(servers.get(1).port()).call("CONFIG", "SET", "maxmemory", "1");

    assertThat(client.call("RENAME", HERE, THERE)).startsWith("-OOM");
    assertThat(client.call("GET", HERE)).contains("precious");
  }

  @Test
  void writeToTheSourceMeanwhileIsCarriedOver() {
    Wire client = renameAround("APPEND", HERE, "er");

    assertThat(client.readResp()).isEqualTo("+OK\r\n");
    assertThat(client.call("MGET", HERE, THERE)).isEqualTo("*2\r\n$-1\r\n$5\r\nnewer\r\n");
  }

  @Test
  void expirySetMeanwhileIsCarriedOver() {
    Wire client = renameAround("EXPIRE", HERE, "5000");

    assertThat(client.readResp()).isEqualTo("+OK\r\n");
    assertThat(client.call("TTL", THERE)).matches(":(5000|49..)\r\n");
  }

  @Test
  void sourceDeletedMeanwhileFailsTheRename() {
    Wire client = renameAround("DEL", HERE);

    assertThat(client.readResp()).isEqualTo("-ERR no such key\r\n");
    assertThat(client.call("EXISTS", HERE)).isEqualTo(":0\r\n");
  }

  @Test
  void ofTwoRenamesOneWinsAndNoLaterWriteIsUndone() {
    int router = rig.router(Protocol.RESP, Rig.ports(rig.three(RealServer::redis)));
    List<Wire> clients = List.of(rig.connect(router), rig.connect(router));
    for (int round = 0; round < 200; round++) {
      clients.get(0).call("DEL", THERE);
      clients.get(0).call("SET", HERE, "v");

      clients.forEach(
          client -> client.send(resp("RENAME", HERE, THERE) + resp("APPEND", THERE, "+")));

      assertThat(clients.stream().map(Wire::readResp))
          .containsExactlyInAnyOrder("+OK\r\n", "-ERR no such key\r\n");
      assertThat(clients.stream().map(Wire::readResp))
          .containsExactlyInAnyOrder(":2\r\n", ":3\r\n");
      assertThat(clients.get(0).call("MGET", HERE, THERE)).isEqualTo("*2\r\n$-1\r\n$3\r\nv++\r\n");
    }
  }

  @Test
  void copyThatTheServerHangsUpOnLeavesTheSharedConnectionAlone() {
    List<RealServer> servers =
        rig.three(() -> RealServer.redis("--proto-max-bulk-len", "1mb", "--rdbcompression", "no"));
    Wire client = rig.connect(rig.router(Protocol.RESP, Rig.ports(servers)));
    IntStream.range(0, 6).forEach(i -> client.call("RPUSH", HERE, "x".repeat(500_000)));
    client.call("EVAL", "return 1", "1", THERE);
    Wire destination = rig.connect(servers.get(1).port());

    assertThat(client.call("RENAME", HERE, THERE)).startsWith("-ERR");

    assertThat(destination.call("CLIENT", "LIST")).contains("cmd=eval");
    assertThat(client.call("LLEN", HERE)).isEqualTo(":6\r\n");
  }

  /** Runs a command after the source was read and before the copy is stored. */
  private Wire renameAround(String... command) {
    List<RealServer> servers = rig.three(RealServer::redis);
    int router = rig.router(Protocol.RESP, Rig.ports(servers));
    Wire client = rig.connect(router);
    Wire source = rig.connect(servers.get(0).port());
    client.call("SET", HERE, "new");
    Wire destination = rig.connect(servers.get(1).port());
    destination.call("CLIENT", "PAUSE", "30000", "WRITE");
    client.send(resp("RENAME", HERE, THERE));
    await().until(() -> source.call("INFO", "commandstats").contains("cmdstat_dump"));
    rig.connect(router).call(command);
    destination.call("CLIENT", "UNPAUSE");
    return client;
  }
}
