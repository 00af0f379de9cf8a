package dev.ringway.router;

import static dev.ringway.pool.PoolSettings.Data.CACHE;
import static dev.ringway.pool.PoolSettings.Data.STORE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Protocol;
import dev.ringway.testkit.Packet;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailingServerTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);
  private static final String BAD = Rig.keyOn(0);
  private static final String GOOD = Rig.keyOn(1);

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void deadCacheServerMissesItsOwnKeysAndFailsItsWrites() {
    List<RealServer> servers = rig.three(RealServer::memcached);
    Wire client = connect(Protocol.MEMCACHED, servers, CACHE);
    client.ask("set " + BAD + " 0 0 1\r\nb\r\n");
    client.ask("set " + GOOD + " 0 0 1\r\ng\r\n");
    servers.get(0).kill();

    assertThat(client.ask("get " + BAD + "\r\n")).isEqualTo("END\r\n");
    assertThat(client.ask("get " + BAD + " " + GOOD + "\r\n"))
        .isEqualTo("VALUE " + GOOD + " 0 1\r\ng\r\nEND\r\n");
    assertThat(client.ask("delete " + BAD + " noreply\r\ndelete " + BAD + "\r\n"))
        .startsWith("SERVER_ERROR server s0 of pool 'test' is unavailable");
    assertThat(client.ask("flush_all\r\n")).startsWith("SERVER_ERROR");

    servers.get(0).restart();
    await().until(() -> client.ask("set " + BAD + " 0 0 1\r\nb\r\n").equals("STORED\r\n"));
  }

  @Test
  void deadCacheServerMissesMetaAndBinaryReadsThatCreateNothing() {
    List<RealServer> servers = rig.three(RealServer::memcached);
    Wire meta = connect(Protocol.MEMCACHED, servers, CACHE);
    Wire binary = connect(Protocol.MEMCACHED, servers, CACHE);
    Wire store = connect(Protocol.MEMCACHED, servers, STORE);
    servers.get(0).kill();

    assertThat(meta.ask("mg " + BAD + " v\r\n")).isEqualTo("EN\r\n");
    assertThat(meta.ask("mg " + BAD + " O7 v R9 k\r\n")).isEqualTo("EN O7 k" + BAD + "\r\n");
    assertThat(meta.ask("mg " + BAD + " v q\r\nmn\r\n")).isEqualTo("MN\r\n");
    assertThat(meta.ask("mg " + BAD + " v q N30\r\n")).startsWith("SERVER_ERROR");
    assertThat(meta.ask("md " + BAD + " q\r\n")).startsWith("SERVER_ERROR");
    assertThat(store.ask("mg " + BAD + " v q\r\n")).startsWith("SERVER_ERROR");
    assertThat(Packet.get(BAD).ask(binary).status()).isEqualTo(0x01);
    assertThat(Packet.set(BAD, "v").ask(binary).value()).contains("is unavailable");
  }

  @Test
  void keyOfATimedOutBinaryWriteIsDeletedWhateverItsBytes() {
    RealServer server = rig.own(RealServer.memcached());
    Wire client = connect(Protocol.MEMCACHED, List.of(server), CACHE);
    String key = "a\r\nflush_all";
    await().until(() -> Packet.set("kept", "v").ask(client).status() == 0);
    server.pause();
    assertThat(Packet.set(key, "late").ask(client).status()).isEqualTo(0x84);
    server.resume();

    await().until(() -> Packet.get("kept").ask(client).value().equals("v"));
    assertThat(Packet.get(key).ask(client).status()).isEqualTo(0x01);
  }

  @ParameterizedTest
  @CsvSource({"DEL k, min-replicas-to-write, -NOREPLICAS", "SET k new, maxmemory, -OOM"})
  void keyOfAWriteThatRedisRefusesIsDeletedOnlyInACache(String write, String limit, String error) {
    RealServer server = rig.own(RealServer.redis());
    Wire direct = rig.connect(server.port());
    Wire cache = connect(Protocol.RESP, List.of(server), CACHE);
    Wire store = connect(Protocol.RESP, List.of(server), STORE);
    direct.call("MSET", "k", "old", "stored", "old");
    direct.call("CONFIG", "SET", limit, "1");
    assertThat(store.call("SET", "stored", "new")).startsWith(error);
    assertThat(cache.call(write.split(" "))).startsWith(error);

    // The first delete is refused too, or has worked.
    await()
        .until(
            () ->
                direct
                    .call("INFO", "commandstats")
                    .matches("(?s).*cmdstat_(del|unlink):(calls=1|[^\\n]*rejected_calls=[2-9]).*"));
    direct.call("CONFIG", "SET", limit, "0");
    await().until(() -> direct.call("EXISTS", "k").equals(":0\r\n"));
    assertThat(store.call("GET", "stored")).contains("old");
  }

  @Test
  void deadServerFailsReadsInAStoreAndMissesInACache() {
    List<RealServer> servers = rig.three(RealServer::redis);
    Wire store = connect(Protocol.RESP, servers, STORE);
    Wire cache = connect(Protocol.RESP, servers, CACHE);
    store.call("SET", GOOD, "g");
    servers.get(0).kill();

    assertThat(store.call("GET", BAD)).contains("-ERR server s0", "connection refused");
    assertThat(store.call("MGET", GOOD, BAD)).startsWith("-ERR server s0");
    assertThat(cache.call("GET", BAD)).isEqualTo("$-1\r\n");
    assertThat(cache.call("MGET", BAD)).isEqualTo("*1\r\n$-1\r\n");
    assertThat(cache.call("MGET", BAD, GOOD)).isEqualTo("*2\r\n$-1\r\n$1\r\ng\r\n");
    assertThat(cache.call("DEL", BAD, GOOD)).startsWith("-ERR server s0");
  }

  @Test
  void lateRepliesOfAPausedServerReachNobodyAndItsConnectionIsKept() {
    List<RealServer> servers = rig.three(RealServer::redis);
    Wire client = connect(Protocol.RESP, servers, STORE);
    Wire direct = rig.connect(servers.get(0).port());
    client.call("MSET", BAD, "0", GOOD, "g");
    direct.call("CONFIG", "RESETSTAT");
    servers.get(0).pause();

    client.send(Wire.resp("INCR", BAD) + Wire.resp("GET", GOOD));
    assertThat(client.readResp()).contains("no reply within 1000 ms");
    assertThat(client.readResp()).isEqualTo("$1\r\ng\r\n");
    assertThat(client.call("INCR", BAD)).as("not sent to a silent server").startsWith("-ERR");

    servers.get(0).resume();
    assertThat(await().until(() -> client.call("GET", BAD), reply -> !reply.startsWith("-")))
        .as("the late write ran once")
        .isEqualTo("$1\r\n1\r\n");
    assertThat(direct.call("INFO", "stats")).contains("total_connections_received:0\r\n");
  }

  @Test
  void serverThatDiesWithRequestsInFlightFailsThemEvenWithNoTimeout() {
    List<RealServer> servers = rig.three(RealServer::redis);
    var pool = Rig.pool(Rig.ports(servers), STORE, PoolSettings.NO_TIMEOUT, null, 0);
    int port = rig.router(Protocol.RESP, pool);
    Wire client = rig.connect(port);
    Wire other = rig.connect(port);
    client.call("GET", BAD);
    servers.get(0).pause();
    client.send(Wire.resp("GET", BAD) + Wire.resp("SET", GOOD, "sent"));
    await().until(() -> other.call("GET", GOOD).contains("sent"));

    servers.get(0).kill();
    assertThat(client.readResp()).contains("closed the connection");
    assertThat(client.readResp()).isEqualTo("+OK\r\n");
  }

  @Test
  void noreplyWriteStillReachesAServerThatIsOnlyPaused() {
    List<RealServer> servers = rig.three(RealServer::memcached);
    Wire client = connect(Protocol.MEMCACHED, servers, CACHE);
    String get = "get " + BAD + "\r\n";
    client.ask("set " + BAD + " 0 0 3\r\nold\r\n");
    servers.get(0).pause();
    assertThat(client.ask(get)).isEqualTo("END\r\n");
    assertThat(client.ask("set " + BAD + " 0 0 3 noreply\r\nnew\r\n" + get)).isEqualTo("END\r\n");

    servers.get(0).resume();
    assertThat(await().until(() -> client.ask(get), reply -> reply.startsWith("VALUE")))
        .contains("new");
  }

  @Test
  void repliesBeforeOneFromAPausedServerAreNotHeldBack() {
    List<RealServer> servers = rig.three(RealServer::redis);
    var pool = Rig.pool(Rig.ports(servers), STORE, PoolSettings.NO_TIMEOUT, null, 0);
    Wire client = rig.connect(rig.router(Protocol.RESP, pool));
    servers.get(0).pause();
    client.send(Wire.resp("INCR", GOOD) + Wire.resp("GET", BAD));
    assertThat(client.readResp()).isEqualTo(":1\r\n");
  }

  @Test
  void serverOfTheWrongKindIsNamed() {
    List<Integer> memcached = List.of(rig.own(RealServer.memcached()).port());
    assertThat(rig.connect(rig.router(Protocol.RESP, memcached)).call("GET", "k"))
        .contains("no RESP reply", "check its address and kind");
  }

  private Wire connect(Protocol protocol, List<RealServer> servers, PoolSettings.Data data) {
    return rig.connect(rig.router(protocol, Rig.pool(Rig.ports(servers), data, TIMEOUT, null, 0)));
  }
}
