package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeTest {
  private static final int MAX_VALUE = 1 << 20;
  private static final long START_SECONDS = 1_800_000_000;

  private final AtomicLong millis = new AtomicLong(START_SECONDS * 1000);
  private final EventLoops loops = EventLoops.start("node", 2);
  private final int respPort = Ports.free();
  private final Node node =
      Node.start(
          new NodeSettings(
              new StoreSettings(64 << 20, MAX_VALUE, Eviction.SCAN_RESISTANT, 2),
              ListenSettings.on(Address.loopback(0)),
              ListenSettings.on(Address.loopback(respPort))),
          loops,
          millis::get);
  private final int port = ((Address.Tcp) node.address()).port();
  private final Wire memcached = Wire.to(port);
  private final Wire redis = Wire.to(port);

  @AfterEach
  void stop() {
    memcached.close();
    redis.close();
    node.close();
    loops.close();
  }

  @Test
  void bothProtocolsShareKeysAndExpiryOnOnePort() {
    memcached.ask("set k 7 100 2\r\n41\r\n");
    assertThat(redis.call("INCR", "k")).isEqualTo(":42\r\n");
    assertThat(redis.call("TTL", "k")).isEqualTo(":100\r\n");
    assertThat(memcached.ask("get k\r\n")).isEqualTo("VALUE k 7 2\r\n42\r\nEND\r\n");
  }

  @Test
  void respPortTakesInlineCommands() {
    try (Wire typed = Wire.to(respPort)) {
      typed.send("set k \"a b\"\r\n\r\nget k\n");
      assertThat(typed.readResp() + typed.readResp()).isEqualTo("+OK\r\n$3\r\na b\r\n");
    }
  }

  @Test
  void itemIsGoneAtItsMillisecond() {
    redis.call("SET", "k", "v", "PX", "1500");
    millis.addAndGet(1499);
    assertThat(redis.call("PTTL", "k")).isEqualTo(":1\r\n");
    millis.addAndGet(1);
    assertThat(redis.call("GET", "k")).isEqualTo("$-1\r\n");
  }

  @Test
  void memcachedExpiryAboveThirtyDaysIsADate() {
    memcached.ask("set month 0 2592000 1\r\nv\r\n");
    memcached.ask("set past 0 2592001 1\r\nv\r\n");
    memcached.ask("set date 0 " + (START_SECONDS + 60) + " 1\r\nv\r\n");
    assertThat(redis.call("TTL", "month") + redis.call("TTL", "past") + redis.call("TTL", "date"))
        .isEqualTo(":2592000\r\n:-2\r\n:60\r\n");
  }

  @Test
  void expiredItemsAreFreedWithoutARead() {
    for (int i = 0; i < 1000; i++) {
      memcached.send("set k" + i + " 0 10 1 noreply\r\nv\r\n");
    }
    assertThat(memcached.ask("stats\r\n")).contains("STAT curr_items 1000\r\n");
    millis.addAndGet(60_000);
    await().until(() -> memcached.ask("stats\r\n").contains("STAT curr_items 0\r\n"));
  }

  @Test
  void wonCasKeepsExpiryZeroAndDropsANegativeOne() {
    memcached.ask("set k 0 2 1\r\na\r\n");
    assertThat(memcached.ask("cas k 0 0 1 " + token("k") + "\r\nb\r\n")).isEqualTo("STORED\r\n");
    millis.addAndGet(5000);
    assertThat(memcached.ask("cas k 0 -1 1 " + token("k") + "\r\nc\r\n")).isEqualTo("STORED\r\n");
    assertThat(memcached.ask("get k\r\n")).isEqualTo("END\r\n");
  }

  @Test
  void casLosesAfterAWriteOfTheSameValueInTheOtherProtocol() {
    memcached.ask("set k 0 0 1\r\na\r\n");
    String token = token("k");
    redis.call("SET", "k", "a");
    assertThat(memcached.ask("cas k 0 0 1 " + token + "\r\nb\r\n")).isEqualTo("EXISTS\r\n");
  }

  @Test
  void counterMayHaveTheSpacesAndZerosThatMemcachedAllows() {
    for (String twelve : List.of(" 12", "+12", "12\r\n", "12 a", "0".repeat(30) + "12")) {
      redis.call("SET", "k", twelve);
      assertThat(memcached.ask("incr k 1\r\n")).isEqualTo("13\r\n");
    }
    redis.call("SET", "k", "12a");
    assertThat(memcached.ask("incr k 1\r\n")).startsWith("CLIENT_ERROR");
  }

  @Test
  void clientSubcommandTakesNoStrayArgument() {
    assertThat(redis.call("CLIENT", "ID", "x")).contains("arguments for 'client|id'");
  }

  @Test
  void counterWithAnExpiryGrowsAndStartsAfreshOnceExpired() {
    for (int i = 0; i < 100; i++) {
      redis.call("INCR", "k");
      redis.call("EXPIRE", "k", "60");
    }
    assertThat(redis.call("GET", "k")).isEqualTo("$3\r\n100\r\n");
    millis.addAndGet(60_000);
    assertThat(redis.call("INCRBY", "k", "0") + redis.call("TTL", "k") + redis.call("GET", "k"))
        .isEqualTo(":0\r\n:-1\r\n$1\r\n0\r\n");
  }

  @Test
  void delayedFlushSparesWhatIsWrittenAfterItsTime() {
    memcached.ask("set old 0 0 1\r\nv\r\n");
    memcached.ask("flush_all 5\r\n");
    assertThat(redis.call("EXISTS", "old")).isEqualTo(":1\r\n");
    millis.addAndGet(5000);
    memcached.ask("set new 0 0 1\r\nv\r\n");
    assertThat(redis.call("MGET", "old", "new")).isEqualTo("*2\r\n$-1\r\n$1\r\nv\r\n");
  }

  @ParameterizedTest
  @ValueSource(ints = {Client.LARGE_VALUE_BYTES - 1, Client.LARGE_VALUE_BYTES, 300_001})
  void largeValuesKeepTheirPlaceAmongOtherReplies(int length) {
    String value =
        IntStream.range(0, length)
            .mapToObj(i -> i + ",")
            .collect(Collectors.joining())
            .substring(0, length);
    String bulk = "$" + length + "\r\n" + value + "\r\n";
    String item = "VALUE k 0 " + length + "\r\n" + value + "\r\n";
    redis.call("SET", "k", value);

    String get = Wire.resp("GET", "k");
    redis.send(Wire.resp("PING") + get + get + Wire.resp("MULTI") + get + Wire.resp("EXEC") + get);
    memcached.send("mn\r\nget k\r\nget k k\r\nget k\r\nmn\r\n");

    String replies = "+PONG\r\n" + bulk + bulk + "+OK\r\n+QUEUED\r\n*1\r\n" + bulk + bulk;
    assertThat(redis.read(replies.length())).isEqualTo(replies);
    String items = "MN\r\n" + String.join("END\r\n", item, item + item, item, "MN\r\n");
    assertThat(memcached.read(items.length())).isEqualTo(items);
  }

  @Test
  void valueAboveTheLimitIsRefusedAndTheConnectionGoesOn() {
    String largest = "v".repeat(MAX_VALUE);
    assertThat(memcached.ask(set("k", largest))).isEqualTo("STORED\r\n");
    assertThat(memcached.ask("append k 0 0 1\r\nv\r\n")).isEqualTo("NOT_STORED\r\n");
    assertThat(redis.call("APPEND", "k", "v")).contains("1048576 bytes", "--max-value-size");
    assertThat(redis.call("MSET", "a", "1", "k", largest + "v")).contains("--max-value-size");
    assertThat(redis.call("EXISTS", "a", "k")).isEqualTo(":1\r\n");

    assertThat(memcached.ask(set("k", largest + "v")))
        .startsWith("SERVER_ERROR object too large for cache");
    assertThat(memcached.ask("get k\r\n")).as("no old value is left").isEqualTo("END\r\n");
  }

  @Test
  void respKeyAboveTheLimitIsRefused() {
    assertThat(redis.call("SET", "k".repeat(4096), "v")).isEqualTo("+OK\r\n");
    assertThat(redis.call("SET", "k".repeat(4097), "v")).contains("longer than 4096 bytes");
  }

  @Test
  void replyAboveTheLimitIsRefused() {
    memcached.ask(set("k", "v".repeat(MAX_VALUE)));
    assertThat(memcached.ask("get" + " k".repeat(300) + "\r\n")).contains("ask for fewer keys");
    assertThat(redis.call("STRLEN", "k")).isEqualTo(":1048576\r\n");
  }

  @Test
  void commandThatOnlyRedisHasSaysWhereToGo() {
    assertThat(redis.call("LPUSH", "k", "v")).contains("'lpush'", "Redis or Valkey pool");
  }

  @Test
  void pipelineIsAnsweredInOrderThoughItsClientFallsBehind() {
    String value = "v".repeat(500_000);
    memcached.ask(set("k", value));
    memcached.ask(set("n", "0"));
    memcached.send("get k\r\nincr n 1\r\n".repeat(400) + "get ");
    await().until(() -> Integer.parseInt(redis.call("INCRBY", "n", "0").strip().substring(1)) > 99);
    assertThat(redis.call("GET", "n")).as("held back").doesNotContain("400");

    for (int i = 1; i <= 400; i++) {
      assertThat(memcached.readMemcached()).hasSize(value.length() + 25);
      assertThat(memcached.readLine()).isEqualTo(Integer.toString(i));
    }
    assertThat(memcached.ask("n\r\n")).contains("400");
  }

  @Test
  void fullOfSmallItemsItStillStoresLargeOnesFromSeveralClients() {
    StringBuilder small = new StringBuilder();
    for (int i = 0; i < 600_000; i++) {
      small.append("set small:").append(i).append(" 0 0 100 noreply\r\n");
      small.append("s".repeat(100)).append("\r\n");
    }
    assertThat(memcached.ask(small + "stats\r\n")).doesNotContain("STAT evictions 0\r\n");

    String large = "L".repeat(500 * 1024);
    inParallel(
        (client, id) -> {
          for (int i = 0; i < 50; i++) {
            assertThat(client.ask(set(id + ":" + i, large))).isEqualTo("STORED\r\n");
          }
        });
  }

  @Test
  void countersAreExactAndMultiKeyCommandsAtomicAcrossThreads() {
    inParallel(
        (client, id) -> {
          for (int i = 0; i < 1000; i++) {
            String value = id + "." + i;
            client.call("INCR", "n");
            client.call("MSET", "a", value, "b", value, "c", value, "d", value);
            assertThat(client.call("MGET", "a", "b", "c", "d").lines().distinct()).hasSize(3);
          }
        });
    assertThat(redis.call("GET", "n")).isEqualTo("$4\r\n4000\r\n");
  }

  private void inParallel(ObjIntConsumer<Wire> work) {
    IntStream.range(0, 4)
        .mapToObj(
            id ->
                CompletableFuture.runAsync(
                    () -> {
                      try (Wire client = Wire.to(port)) {
                        work.accept(client, id);
                      }
                    },
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private String token(String key) {
    String line = memcached.ask("gets " + key + "\r\n").lines().findFirst().orElseThrow();
    return line.substring(line.lastIndexOf(' ') + 1);
  }

  private static String set(String key, String value) {
    return "set " + key + " 0 0 " + value.length() + "\r\n" + value + "\r\n";
  }
}
