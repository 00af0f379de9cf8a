package dev.ringway.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Finished;
import dev.ringway.testkit.Launcher;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A team fills its servers through twemproxy, stops it, and starts Ringway on the same file. */
@EnabledIfSystemProperty(
    named = "os.arch",
    matches = "amd64|x86_64",
    disabledReason = "twemproxy's hashes depend on whether the platform's char is signed")
class TwemproxySwapTest {
  private static final List<String> KEY_SHAPES =
      List.of(
          "user:%d",
          "größe:%d:日本", "%dé", "{cart:%d}:items", "a{}%d", "a-longer-key-of-several-blocks/%d");
  private static final List<String> KEYS =
      IntStream.range(0, 600)
          .mapToObj(i -> KEY_SHAPES.get(i % KEY_SHAPES.size()).formatted(i))
          .toList();

  private final List<AutoCloseable> open = new ArrayList<>();
  private final Map<String, Wire> serversByLabel = new HashMap<>();

  @TempDir Path folder;

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable resource : open) {
      resource.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"ketama, fnv1a_64", "modula, murmur"})
  void everyKeyIsFoundOnMemcached(String distribution, String hash) throws IOException {
    RealServer unnamed = keep(RealServer.memcached());
    RealServer named = keep(RealServer.memcached());
    serversByLabel.put(unnamed.address(), keep(Wire.to(unnamed.port())));
    serversByLabel.put("zed", keep(Wire.to(named.port())));
    IntFunction<String> file =
        port ->
            """
            pool:
              listen: 127.0.0.1:%d
              distribution: %s
              hash: %s
              auto_eject_hosts: true
              servers:
               - %s:2
               - %s:3 zed
            """
                .formatted(port, distribution, hash, unnamed.address(), named.address());
    swap(
        file,
        UnaryOperator.identity(),
        (wire, key) ->
            assertThat(wire.ask("set " + key + " 0 0 " + key.length() + "\r\n" + key + "\r\n"))
                .isEqualTo("STORED\r\n"),
        (wire, key) ->
            assertThat(wire.ask("get " + key + "\r\n")).endsWith("\n" + key + "\r\nEND\r\n"));
  }

  /** With a password, or over unix sockets, twemproxy fails to select the database. */
  @ParameterizedTest
  @CsvSource({"'', false, 2", "sesame, false, 0", "'', true, 0"})
  void everyKeyIsFoundOnRedis(String password, boolean unixSockets, String databaseInUse)
      throws IOException {
    UnaryOperator<Wire> logIn =
        wire -> password.isEmpty() ? wire : expectOk(wire, "AUTH", password);
    StringBuilder servers = new StringBuilder();
    for (int i = 0; i < 3; i++) {
      String socket = folder.resolve(i + ".sock").toString();
      RealServer redis = keep(RealServer.redis("--requirepass", password, "--unixsocket", socket));
      String address = unixSockets ? socket : redis.address();
      servers.append("  - ").append(address).append(":1\n");
      serversByLabel.put(
          address, expectOk(logIn.apply(keep(Wire.to(redis.port()))), "SELECT", databaseInUse));
    }
    String auth = password.isEmpty() ? "" : "  redis_auth: " + password + "\n";
    IntFunction<String> file =
        port ->
            """
            pool:
              listen: 127.0.0.1:%d
              redis: true
              redis_db: 2
              hash_tag: "{}"
              servers:
            """
                    .formatted(port)
                + servers
                + auth;
    swap(
        file,
        logIn,
        (wire, key) -> expectOk(wire, "SET", key, key),
        (wire, key) -> assertThat(wire.call("GET", key)).endsWith("\n" + key + "\r\n"));
  }

  private void swap(
      IntFunction<String> file, UnaryOperator<Wire> logIn, KeyAction write, KeyAction find)
      throws IOException {
    int port;
    try (RealServer twemproxy = RealServer.twemproxy(file);
        Wire client = logIn.apply(Wire.to(twemproxy.port()))) {
      port = twemproxy.port();
      KEYS.forEach(key -> write.run(client, onTheWire(key)));
    }
    String config =
        Files.writeString(folder.resolve("nutcracker.yml"), file.apply(port)).toString();

    try (RealServer router = Launcher.start(port, "router", "--config", config);
        Wire client = logIn.apply(Wire.to(port))) {
      KEYS.forEach(key -> find.run(client, onTheWire(key)));
      assertThat(router.output()).doesNotContain("sesame");
    }

    Finished located =
        Finished.run(Launcher.command("locate", "--config", config), String.join("\n", KEYS));
    List<String[]> owners = located.out().lines().map(line -> line.split("\t", -1)).toList();
    assertThat(owners).map(owner -> owner[0]).isEqualTo(KEYS);
    assertThat(owners).map(owner -> owner[1]).hasSameElementsAs(serversByLabel.keySet());
    owners.forEach(owner -> find.run(serversByLabel.get(owner[1]), onTheWire(owner[0])));
  }

  private static Wire expectOk(Wire wire, String... command) {
    assertThat(wire.call(command)).isEqualTo("+OK\r\n");
    return wire;
  }

  /** Wire takes one character for each byte. */
  private static String onTheWire(String key) {
    return new String(key.getBytes(UTF_8), ISO_8859_1);
  }

  private <T extends AutoCloseable> T keep(T resource) {
    open.add(resource);
    return resource;
  }

  private interface KeyAction {
    void run(Wire wire, String key);
  }
}
