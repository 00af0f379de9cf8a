package dev.ringway.router;

import static dev.ringway.pool.PoolSettings.Data.STORE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RedisPoolTest {
  private static final String HERE = Rig.keyOn(0);
  private static final String THERE = Rig.keyOn(1);

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void everyDataTypeAndScriptsPassThrough() {
    Wire client = connect(Rig.ports(rig.three(RealServer::valkey)), null, 0);
    client.call("HSET", "h", "f", "v");
    client.call("SADD", "{t}a", "1", "2");
    client.call("SADD", "{t}b", "2");

    assertThat(client.call("HSCAN", "h", "0"))
        .isEqualTo("*2\r\n$1\r\n0\r\n*2\r\n$1\r\nf\r\n$1\r\nv\r\n");
    assertThat(client.call("ZINTERSTORE", "{t}c", "2", "{t}a", "{t}b")).isEqualTo(":1\r\n");
    assertThat(client.call("EVAL", "return redis.call('HLEN', KEYS[1])", "1", "h"))
        .isEqualTo(":1\r\n");
    assertThat(client.call("LPUSH", "h", "x")).startsWith("-WRONGTYPE");
  }

  @Test
  void commandOnKeysOfSeveralServersIsRefusedBeforeItRuns() {
    Wire client = connect(Rig.ports(rig.three(RealServer::redis)), null, 0);
    client.call("SADD", HERE, "1");
    assertThat(
            List.of(
                client.call("SUNION", HERE, THERE),
                client.call("MSETNX", HERE, "1", THERE, "2"),
                client.call("ZUNIONSTORE", THERE, "1", HERE),
                client.call("SORT", HERE, "STORE", THERE),
                client.call("EVAL", "return 1", "2", HERE, THERE)))
        .allMatch(reply -> reply.startsWith("-CROSSSLOT") && reply.contains("hash tag"));
    assertThat(client.call("DBSIZE")).isEqualTo(":1\r\n");
  }

  @Test
  void commandsThatWouldTakeOverASharedConnectionAreNotPassedOn() {
    Wire client = connect(List.of(rig.own(RealServer.redis()).port()), null, 0);
    assertThat(
            List.of(
                client.call("BLPOP", "k", "0"),
                client.call("SUBSCRIBE", "news"),
                client.call("CLIENT", "REPLY", "OFF"),
                client.call("CLIENT", "TRACKING", "ON"),
                client.call("WAIT", "1", "0"),
                client.call("XREAD", "BLOCK", "0", "STREAMS", "k", "$"),
                client.call(
                    "XREADGROUP", "GROUP", "STREAMS", "c", "block", "0", "STREAMS", "k", ">")))
        .allMatch(reply -> reply.startsWith("-"));
    assertThat(client.call("GET", "k")).isEqualTo("$-1\r\n");
  }

  @Test
  void passwordIsAskedOfClientsAndGivenToServers() {
    int server = rig.own(RealServer.redis("--requirepass", "s3cret")).port();
    Wire client = connect(List.of(server), "s3cret", 0);
    assertThat(client.call("GET", "k")).startsWith("-NOAUTH");
    assertThat(client.call("AUTH", "guess")).startsWith("-WRONGPASS");
    assertThat(client.call("INFO")).startsWith("-NOAUTH");
    assertThat(client.call("AUTH", "s3cret") + client.call("GET", "k")).isEqualTo("+OK\r\n$-1\r\n");

    Wire outdated = connect(List.of(server), "0ld", 0);
    assertThat(outdated.call("HELLO", "2", "AUTH", "default", "0ld")).contains("standalone");
    assertThat(outdated.call("GET", "k")).contains("refused the password").doesNotContain("0ld");
  }

  @Test
  void serverWithNoRoomForAConnectionIsNotTakenToRefuseThePassword() {
    int server = rig.own(RealServer.redis("--requirepass", "s3cret")).port();
    Wire only = rig.connect(server);
    only.call("AUTH", "s3cret");
    only.call("CONFIG", "SET", "maxclients", "1");
    Wire client = connect(List.of(server), "s3cret", 0);
    client.call("AUTH", "s3cret");

    // Redis closes at once, and the reset can destroy its reply.
    await().until(() -> client.call("GET", "k"), reply -> reply.contains("too many connections"));
  }

  @Test
  void poolStaysInsideItsDatabase() {
    int server = rig.own(RealServer.redis()).port();
    Wire direct = rig.connect(server);
    direct.call("SET", "k", "in 0");

    Wire client = connect(List.of(server), null, 3);
    assertThat(client.call("SETNX", "k", "in 3") + client.call("FLUSHALL") + client.call("DBSIZE"))
        .isEqualTo(":1\r\n+OK\r\n:0\r\n");
    assertThat(connect(List.of(server), null, 99).call("SET", "k", "in 99"))
        .contains("refused database 99");
    assertThat(direct.call("GET", "k")).contains("in 0");
  }

  private Wire connect(List<Integer> ports, String password, int database) {
    var pool = Rig.pool(ports, STORE, Rig.PATIENT, password, database);
    return rig.connect(rig.router(Protocol.RESP, pool));
  }
}
