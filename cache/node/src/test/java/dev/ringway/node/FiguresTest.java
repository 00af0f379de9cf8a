package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Wire;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
        .contains("server_name:ringway", "maxmemory:134217728", "max_value_bytes:1048576")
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
