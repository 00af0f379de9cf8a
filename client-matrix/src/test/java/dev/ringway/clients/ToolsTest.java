package dev.ringway.clients;

import static dev.ringway.clients.Target.HOST;
import static dev.ringway.clients.Target.KEYS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Ports;
import dev.ringway.testkit.Programs;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/** Command-line tools and monitoring agents. */
class ToolsTest {
  @OnEveryTarget
  void redisCli(Target target) {
    int port = target.redis();
    String sets = KEYS.stream().map(key -> Wire.resp("SET", key, "v")).collect(joining());
    assertThat(cli(port, sets, "--pipe")).contains("errors: 0, replies: " + KEYS.size());
    assertThat(cli(port, "", "--scan").lines()).hasSameElementsAs(KEYS);
    assertThat(cli(port, "", "--bigkeys")).contains("30 strings with 30 bytes");
    assertThat(cli(port, "MULTI\nINCR n\nGET key:1\nEXEC\n").lines())
        .containsExactly("OK", "QUEUED", "QUEUED", "1", "v");
    assertThat(cli(port, "HSET h a 1\nHGETALL h\nGET n\n", "-3", "-n", "2", "--no-raw").lines())
        .containsExactly("(integer) 1", "1# \"a\" => \"1\"", "(nil)");
  }

  @OnEveryTarget
  void redisBenchmark(Target target) {
    int port = target.redis();
    String tests =
        "ping_mbulk,set,get,incr,hset,mset"
            + (target.runsScripts() ? ",lpush,sadd,zadd,lrange_100" : "");
    String results =
        output(
            "", "redis-benchmark", "-h", HOST, "-p", "" + port, "-n", "500", "--csv", "-t", tests);
    assertThat(results.lines()).hasSizeGreaterThan(tests.split(",", -1).length);
    assertThat(cli(port, "", "GET", "counter:__rand_int__")).isEqualTo("500\n");
  }

  @OnEveryTarget
  void memcstat(Target target) {
    String servers = "--servers=" + HOST + ":" + target.memcached();
    assertThat(
            List.of(output("", "memcstat", servers), output("", "memcstat", servers, "--binary")))
        .allSatisfy(
            figures ->
                assertThat(figures)
                    .contains("version: 1.6.18", "threads: 2", "curr_connections: "));
  }

  @OnEveryTarget
  void redisExporter(Target target) throws IOException {
    int port = target.redis();
    cli(port, "SET k v EX 100\n");
    int web = Ports.free();
    var command =
        new ProcessBuilder(
            Programs.require("prometheus-redis-exporter").toString(),
            "-redis.addr=redis://" + HOST + ":" + port,
            "-web.listen-address=" + HOST + ":" + web);
    try (RealServer exporter = RealServer.start(command, web);
        InputStream page =
            URI.create("http://" + exporter.address() + "/metrics").toURL().openStream()) {
      String metrics = new String(page.readAllBytes(), UTF_8);
      assertThat(metrics)
          .contains(
              "\nredis_up 1",
              "\nredis_connected_clients ",
              "\nredis_commands_processed_total ",
              "\nredis_start_time_seconds ");
      if (target == Target.NODE) {
        assertThat(metrics)
            .contains("\nredis_db_keys_expiring{db=\"db0\"} 1", "\nredis_memory_used_bytes ");
      }
    }
  }

  private static String cli(int port, String input, String... arguments) {
    return output(
        input,
        "redis-cli",
        Stream.concat(Stream.of("-h", HOST, "-p", "" + port), Stream.of(arguments))
            .toArray(String[]::new));
  }

  private static String output(String input, String program, String... arguments) {
    ProcessBuilder command = new ProcessBuilder(Programs.require(program).toString());
    command.command().addAll(List.of(arguments));
    Finished run = Finished.run(command, input);
    assertThat(run.exitCode()).as(run.toString()).isZero();
    return run.out();
  }
}
