package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Packet;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a node says about itself, and how its runs are told apart. */
class FiguresTest {
  private final TestNode node = new TestNode();
  private final Wire redis = node.connect();
  private final Wire memcached = node.connect();

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void infoGivesLimitsAndKeys() {
    assertThat(redis.call("INFO", "memory", "keyspace").lines())
        .contains("maxmemory:134217728", "max_value_bytes:1048576")
        .contains("used_memory:0", "maxmemory_policy:allkeys-scan-resistant")
        .noneMatch(line -> line.startsWith("db0"));
    redis.call("SET", "a", "v");
    redis.call("SET", "b", "v", "PX", "1000");
    redis.call("SET", "c", "v", "PX", "3000");
    assertThat(redis.call("INFO").lines()).contains("db0:keys=3,expires=2,avg_ttl=2000");
  }

  @Test
  void timeIsTheClockOfExpiryAndUptimeKeepsStepWithIt() {
    for (int step : new int[] {0, 999, 1, 86_400_500, -7000}) {
      long seconds = node.millis.addAndGet(step) / 1000;
      assertThat(memcached.ask("stats\r\n").lines())
          .contains("STAT time " + seconds, "STAT uptime " + (seconds - TestNode.START_SECONDS));
    }
  }

  @Test
  void settingsAreNamedAsInMemcached() {
    assertThat(memcached.ask("stats settings\r\n").lines())
        .contains("STAT item_size_max 1048576", "STAT maxbytes 134217728", "STAT evictions on")
        .contains("STAT lru_crawler yes", "STAT cas_enabled yes");
    assertThat(memcached.ask("stats conns\r\n")).isEqualTo("END\r\n");
  }

  @Test
  void infoPutsEachFieldInTheSectionThatRedisDoes() {
    try (RealServer server = RealServer.redis();
        Wire real = Wire.to(server.port())) {
      Stream.of(redis, real).forEach(each -> each.call("SET", "k", "v"));
      List<String> known = fieldsOf(real.call("INFO"));
      for (String section :
          "server Clients MEMORY persistence stats replication cluster keyspace".split(" ", -1)) {
        assertThat(fieldsOf(redis.call("INFO", section)))
            .filteredOn(known::contains)
            .hasSizeGreaterThan(1)
            .isSubsetOf(fieldsOf(real.call("INFO", section)));
      }
      assertThat(redis.call("INFO", "none")).isEqualTo(real.call("INFO", "none"));
      assertThat(fieldsOf(redis.call("INFO", "all"))).isEqualTo(fieldsOf(redis.call("INFO")));
    }
  }

  private static List<String> fieldsOf(String info) {
    return info.lines()
        .skip(1)
        .filter(line -> !line.isEmpty())
        .map(line -> line.split(":", -1)[0])
        .toList();
  }

  @Test
  void commandsAreCountedAsInMemcached() {
    String[] requests =
        """
        get a b;gets a;gat 0 a b;touch a 0;set a 0 0 1|5;add b 0 0 1|x;append a 0 0 1|0;delete a
        delete b;incr a 1;decr a 1;incr b 1;cas a 0 0 1 @|7;cas b 0 0 1 987654321|x;flush_all
        mg a v;ms a 1|3;ms a 1 C@|4;md b;ma a;ma a MD;stats reset"""
            .split("[;\n]", -1);
    Random random = new Random(1);
    try (RealServer server = RealServer.memcached();
        Wire real = Wire.to(server.port())) {
      for (int i = 0; i < 500; i++) {
        String request = requests[random.nextInt(requests.length)].replace("|", "\r\n") + "\r\n";
        assertThat(countsAfter(memcached, request))
            .as(request)
            .hasSize(17)
            .isEqualTo(countsAfter(real, request));
      }
    }
  }

  private static List<String> countsAfter(Wire server, String request) {
    String item = server.ask("me a\r\n");
    server.ask(request.replace("@", item.startsWith("EN") ? "1" : find("cas=(\\d+)", item)));
    return server
        .ask("stats\r\n")
        .lines()
        .filter(
            line ->
                line.matches(
                    "STAT (cmd_(get|set|flush|touch)|(get|delete|incr|decr|cas|touch)_(hits|misses|badval)) .*"))
        .sorted()
        .toList();
  }

  @Test
  void trafficIsCountedAndAResetLeavesInfoAndTheItems() {
    String set = "set k 0 0 1\r\nv\r\n";
    int written = memcached.ask(set).length();
    assertThat(memcached.ask("stats\r\n").lines())
        .contains("STAT bytes_read " + set.length(), "STAT bytes_written " + written)
        .contains("STAT total_connections 1", "STAT total_requests 2", "STAT total_items 1");
    assertThat(memcached.ask("stats slabs\r\n")).contains("STAT 1:cmd_set 1\r\n");

    assertThat(Packet.request(0x10, "", "slabs", "").ask(node.connect()).key())
        .isEqualTo("1:get_hits");

    assertThat(Packet.request(0x10, "", "reset", "").ask(node.connect()).status()).isZero();

    assertThat(memcached.ask("stats\r\n").lines())
        .contains("STAT total_items 0", "STAT curr_items 1");
    assertThat(memcached.ask("stats items\r\n")).contains("STAT items:1:number 1\r\n");
    assertThat(redis.call("INFO", "stats").lines()).contains("keyspace_writes:1");
  }

  @Test
  void twoRunsShareNeitherIdNorTokens() {
    try (TestNode other = new TestNode()) {
      assertThat(runId(node)).isEqualTo(runId(node)).isNotEqualTo(runId(other));
      String token = firstToken(node);
      assertThat(cas(firstToken(other))).isEqualTo("EXISTS\r\n");
      assertThat(cas("18446744073709551615")).isEqualTo("EXISTS\r\n");
      assertThat(cas("18446744073709551616")).startsWith("CLIENT_ERROR");
      assertThat(cas("0".repeat(20 - token.length()) + token)).isEqualTo("STORED\r\n");
    }
  }

  private String cas(String token) {
    return memcached.ask("cas k 0 0 1 " + token + "\r\nw\r\n");
  }

  private static String firstToken(TestNode of) {
    Wire client = of.connect();
    client.ask("set k 0 0 1\r\nv\r\n");
    return find("VALUE k 0 1 (\\d+)", client.ask("gets k\r\n"));
  }

  private static String runId(TestNode of) {
    return find("run_id:([0-9a-f]{40})\r\n", of.connect().call("INFO", "server"));
  }

  private static String find(String pattern, String text) {
    Matcher matcher = Pattern.compile(pattern).matcher(text);
    assertThat(matcher.find()).as(text).isTrue();
    return matcher.group(1);
  }
}
