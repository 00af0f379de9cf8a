package dev.ringway.router;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.ringway.insight.Access;
import dev.ringway.insight.KeyReport;
import dev.ringway.insight.PoolMemory;
import dev.ringway.insight.Sizing;
import dev.ringway.insight.Software;
import dev.ringway.pool.Marker;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.RespRequest;
import dev.ringway.store.Eviction;
import dev.ringway.testkit.Packet;
import dev.ringway.testkit.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What the router's samples make of real requests and replies. */
class SamplesTest {
  private static final PoolMemory SERVERS = new PoolMemory(Software.RINGWAY, Eviction.LRU, 1, 0, 0);

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void keysAreListedWithTheirServersAndSizesButNeverTheMarker() {
    List<Integer> nodes = rig.threeNodes();
    int port = rig.router(Protocol.MEMCACHED, nodes);
    Wire client = rig.connect(port);
    String[] keys = {Rig.keyOn(0), Rig.keyOn(1), Rig.keyOn(2)};
    for (int i = 0; i < keys.length; i++) {
      String set = "set %s 0 0 %d\r\n%s\r\n".formatted(keys[i], 10 + i, "v".repeat(10 + i));
      rig.connect(nodes.get(i)).ask(set);
    }

    client.ask("get {%1$s}absent %1$s\r\n".formatted(keys[0]));
    client.ask("mg " + keys[1] + " v k\r\n");
    Packet.get(keys[2]).ask(rig.connect(port));
    client.ask("get " + keys[0] + "\r\n");
    client.ask("set %s 0 0 5000\r\n%s\r\n".formatted(Marker.KEY, "v".repeat(5000)));

    KeyReport report = rig.lastRouter().keys("test");
    assertThat(report.hot()).hasSize(4).first().extracting("key").isEqualTo(keys[0]);
    assertThat(report.large())
        .extracting("key", "bytes", "server")
        .containsExactly(
            tuple(keys[2], 12, "s2"), tuple(keys[1], 11, "s1"), tuple(keys[0], 10, "s0"));
  }

  @Test
  void oneLargeWriteShowsAmongManySmallRequests() {
    Wire client = rig.connect(rig.router(Protocol.RESP, rig.threeNodes()));
    List<String> many = new ArrayList<>(List.of("MGET"));
    IntStream.range(0, 20_000).forEach(i -> many.add("key" + i));
    client.call(many.toArray(String[]::new));
    client.call("MSET", "small", "v", "big", "v".repeat(50_000));

    assertThat(rig.lastRouter().keys("test").large().get(0))
        .extracting("key", "bytes")
        .containsExactly("big", 50_000);
  }

  /** Of 1,000 keys under one tag, 400 have 10 KB each, and 100 of those are deleted halfway. */
  @ParameterizedTest
  @EnumSource
  void theCurveKnowsSizesAndDeletesFromMultigets(Protocol protocol) {
    Wire client = rig.connect(rig.router(protocol, rig.threeNodes()));
    boolean isResp = protocol == Protocol.RESP;
    List<String> keys = IntStream.range(0, 1000).mapToObj(i -> "{tag}" + i).toList();
    String value = "v".repeat(10_000);
    for (int i = 0; i < keys.size(); i++) {
      if (i % 5 < 2) {
        String key = keys.get(i);
        client.send(
            isResp
                ? Wire.resp("SET", key, value)
                : "set " + key + " 0 0 10000\r\n" + value + "\r\n");
        client.readLine();
      }
    }
    for (int round = 0; round < 6; round++) {
      for (int i = 0; round == 3 && i < keys.size(); i += 10) {
        client.send(isResp ? Wire.resp("DEL", keys.get(i)) : "delete " + keys.get(i) + "\r\n");
        client.readLine();
      }
      if (isResp) {
        client.call(("MGET " + String.join(" ", keys)).split(" ", -1));
      } else {
        client.ask(keys.stream().collect(joining(" ", "get ", "\r\n")));
      }
    }

    Sizing sizing = rig.lastRouter().sizing("test", SERVERS);
    assertThat(sizing.hitRate()).isCloseTo(0.35, within(0.001));
    assertThat(sizing.bestHitRate()).isCloseTo(0.35, within(0.001));
    assertThat(sizing.curve())
        .extracting(point -> point.memoryBytes() >> 20)
        .containsExactly(2L, 3L, 4L, 6L);
    assertThat(sizing.curve().get(0).hitRate()).isLessThan(0.1);
  }

  @ParameterizedTest
  @CsvSource({
    "SET k abc, WRITE, 3, 0",
    "set k abc nx px 90000, WRITE, 3, 90",
    "SET k abc KEEPTTL, UPDATE, 3, 0",
    "SET k abc EX soon, USE, 3, 0",
    "SETEX k 60 ab, WRITE, 2, 60",
    "PSETEX k 100 ab, WRITE, 2, 1",
    "GETEX k EX 7, EXPIRE, 0, 7",
    "PEXPIREAT k 1000, DELETE, 0, 1",
    "HSET k field value, UPDATE, 10, 0",
    "TTL k, USE, 0, 0",
  })
  void respCommandsHaveTheirEffects(String command, Access access, int bytes, long ttlSeconds) {
    Effect effect = new Effect();
    effect.read(RespRequest.of(command.split(" ", -1)), 1);

    assertThat(tuple(effect.access, effect.valueBytes, effect.ttlSeconds))
        .isEqualTo(tuple(access, bytes, ttlSeconds));
  }
}
