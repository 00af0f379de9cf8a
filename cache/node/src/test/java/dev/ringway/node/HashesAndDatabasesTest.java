package dev.ringway.node;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Packet;
import dev.ringway.testkit.Wire;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a comparison with Redis cannot show. */
class HashesAndDatabasesTest {
  private final TestNode node = new TestNode();
  private final Wire redis = node.connect();
  private final Wire memcached = node.connect();

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void memcachedMissesAHashAndMayReplaceOrDeleteIt() {
    List.of("a", "b", "c").forEach(key -> redis.call("HSET", key, "f", "1"));
    assertThat(memcached.ask("get a\r\n")).isEqualTo("END\r\n");
    assertThat(memcached.ask("append a 0 0 1\r\nv\r\n")).isEqualTo("NOT_STORED\r\n");
    assertThat(memcached.ask("lru_crawler metadump all\r\n")).isEqualTo("END\r\n");
    memcached.ask("set b 0 0 1\r\nv\r\n");
    memcached.ask("delete c\r\n");
    assertThat(Stream.of("a", "b", "c").map(key -> redis.call("TYPE", key).strip()))
        .containsExactly("+hash", "+string", "+none");
  }

  @Test
  void metaAndBinaryDeletesRemoveAHashUnlessTheyNeedAToken() {
    List.of("a", "b", "c", "d").forEach(key -> redis.call("HSET", key, "f", "1"));
    for (String delete : List.of("md a", "md b I", "md d C5")) {
      assertThat(memcached.ask(delete + "\r\n")).isEqualTo("NF\r\n");
    }
    assertThat(Packet.request(Packet.DELETE, "", "c", "").ask(node.connect()).status()).isOne();
    assertThat(redis.call("KEYS", "*")).isEqualTo(Wire.resp("d"));
  }

  @Test
  void memcachedSeesAndFlushesOnlyDatabaseZero() {
    redis.call("SET", "k", "zero");
    redis.call("SELECT", "3");
    redis.call("SET", "k", "three", "EX", "5");
    assertThat(node.connect().ask("get k\r\n")).contains("zero");
    assertThat(memcached.ask("get k\r\n")).contains("zero");
    assertThat(redis.call("INFO"))
        .contains("db0:keys=1,expires=0,avg_ttl=0\r\ndb3:keys=1,expires=1,avg_ttl=5000\r\n");
    memcached.ask("flush_all\r\n");
    assertThat(redis.call("INFO")).doesNotContain("db0:").contains("db3:keys=1");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void onlyAFlushOfDatabaseZeroReplacesADelayedOne(int database) {
    memcached.ask("flush_all 5\r\n");
    redis.call("SELECT", "" + database);
    redis.call("FLUSHDB");
    memcached.ask("set k 0 0 1\r\nv\r\n");
    node.millis.addAndGet(5000);
    assertThat(memcached.ask("get k\r\n")).startsWith(database == 0 ? "VALUE" : "END");
  }

  @Test
  void hashAboveTheLimitIsRefusedAndLeftAsItWas() {
    String half = "v".repeat(TestNode.MAX_VALUE / 2);
    redis.call("HSET", "h", "a", half);
    assertThat(redis.call("HSET", "h", "c", "v", "b", half)).contains("--max-value-size");
    assertThat(redis.call("HLEN", "h")).isEqualTo(":1\r\n");
    assertThat(redis.call("HRANDFIELD", "h", "-600", "WITHVALUES")).contains("ask for fewer");
  }

  @Test
  void oneCommandSetsAHundredThousandFields() {
    Stream<String> pairs = IntStream.range(0, 100_000).boxed().flatMap(i -> Stream.of("" + i, "v"));
    assertThat(redis.call(Stream.concat(Stream.of("HSET", "h"), pairs).toArray(String[]::new)))
        .isEqualTo(":100000\r\n");
    assertThat(redis.call("HGET", "h", "99999")).isEqualTo("$1\r\nv\r\n");
  }

  @Test
  void randomFieldsRepeatOnlyForANegativeCount() {
    redis.call("HSET", "h", "a", "1", "b", "2", "c", "3");
    assertThat(words(redis.call("HRANDFIELD", "h", "2"))).hasSize(2).doesNotHaveDuplicates();
    assertThat(words(redis.call("HRANDFIELD", "h", "-200")))
        .hasSize(200)
        .containsOnly("a", "b", "c");
  }

  @Test
  void dumpAndScanCarryTheType() {
    redis.call("SET", "s", "v");
    redis.call("HSET", "h", "f", "v");
    assertThat(words(redis.call("SCAN", "0", "TYPE", "hash"))).containsExactly("h");
    String dump = redis.call("DUMP", "h");
    redis.call("RESTORE", "copy", "0", dump.substring(dump.indexOf('\n') + 1, dump.length() - 2));
    assertThat(words(redis.call("HGETALL", "copy"))).containsExactly("f", "v");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\1f", "\1f\5v", "\1f\1v\1f\1w", "\377\377\377\377\377\1"})
  void malformedHashWithARightChecksumIsRefused(String hash) {
    String payload = "RWH\1\0\0\0\0" + hash;
    CRC32C crc = new CRC32C();
    crc.update(payload.getBytes(ISO_8859_1));
    byte[] checksum = ByteBuffer.allocate(4).putInt((int) crc.getValue()).array();
    assertThat(redis.call("RESTORE", "h", "0", payload + new String(checksum, ISO_8859_1)))
        .isEqualTo("-ERR Bad data format\r\n");
  }

  @Test
  void keysListsADatabaseOfManyPages() {
    node.fill(20_000);
    assertThat(words(redis.call("KEYS", "key:1*"))).hasSize(11_111).doesNotHaveDuplicates();
    assertThat(redis.call("RANDOMKEY")).contains("key:");
    redis.call("MOVE", "key:7", "2");
    redis.call("SELECT", "2");
    assertThat(words(redis.call("KEYS", "*") + redis.call("RANDOMKEY")))
        .containsExactly("key:7", "key:7");
  }

  @Test
  void textForPeopleIsVerbatimInResp3() {
    redis.call("HELLO", "3", "SETNAME", "me");
    redis.call("SELECT", "4");
    assertThat(List.of(redis.call("CLIENT", "INFO"), redis.call("CLIENT", "LIST")))
        .allMatch(reply -> reply.matches("(?s)=\\d+\r\ntxt:id=\\d+ name=me db=4 resp=3\n.*"));
    assertThat(redis.call("INFO")).startsWith("=").contains("txt:# Server");
    assertThat(redis.call("COMMAND", "DOCS", "get", "none")).startsWith("%1\r\n$3\r\nget\r\n%2");
  }

  private static List<String> words(String reply) {
    return reply.lines().filter(line -> line.matches("[a-z].*")).toList();
  }
}
