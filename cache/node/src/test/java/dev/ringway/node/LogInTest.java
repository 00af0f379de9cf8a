package dev.ringway.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.protocol.Credentials;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.testkit.Packet;
import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.Wire;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogInTest {
  private static final Credentials OF_APP = new Credentials("app", "secret");
  private static final int AUTH_FAILURE = 0x20;

  private final EventLoops loops = EventLoops.start("node", 1);
  private Node node;

  @AfterEach
  void stop() {
    node.close();
    loops.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"nobody", "default", "app"})
  void respRepliesAreThoseOfRedis(String user) {
    String[] options =
        switch (user) {
          case "nobody" -> new String[0];
          case "default" -> new String[] {"--requirepass", "secret"};
          default -> "--user default off --user app on >secret ~* +@all".split(" ");
        };
    int port = start(Map.of("default", new Credentials(null, "secret"), "app", OF_APP).get(user));
    String script =
        "GET k,SET k v,PING,MULTI,EXEC,SELECT 1,AUTH wrong,AUTH secre,AUTH secrets,AUTH a b c,"
            + "AUTH other secret,HELLO 2 AUTH other secret,AUTH default secret,GET k,RESET,GET k,"
            + "AUTH secret,GET k,AUTH app secret,SET k v,AUTH app wrong,GET k,RESET,DBSIZE,QUIT";
    try (RealServer redis = RealServer.redis(options);
        Wire real = Wire.to(redis.port());
        Wire ours = Wire.to(port)) {
      for (String command : script.split(",", -1)) {
        String[] words = command.split(" ");
        assertThat(ours.call(words)).as(command).isEqualTo(real.call(words));
      }
    }
  }

  @Test
  void helloLogsInAndChangesTheProtocolAtOnce() {
    try (Wire client = Wire.to(start(OF_APP))) {
      assertThat(client.call("HELLO", "3")).startsWith("-NOAUTH");
      assertThat(client.call("HELLO", "3", "AUTH", "app", "secret")).startsWith("%7");
      assertThat(client.call("GET", "k")).isEqualTo("_\r\n");
    }
  }

  @Test
  void textRepliesAreThoseOfMemcached(@TempDir Path folder) throws IOException {
    int port = start(OF_APP);
    Path users = Files.writeString(folder.resolve("users"), "app:secret\n");
    List<String> script =
        List.of(
            "get k",
            "version",
            "stats",
            "mg k v",
            "flush_all",
            "nonsense",
            "set k 0 0 6\r\nsecret",
            "set k 0 0 9\r\napp wrong",
            "set k 0 0 12\r\nother secret",
            "delete k",
            "set k 0 0 10\r\napp secret",
            "get k",
            "set k 0 0 9\r\napp wrong",
            "get k");
    try (RealServer memcached = RealServer.memcached("-Y", users.toString());
        Wire real = Wire.to(memcached.port());
        Wire ours = Wire.to(port)) {
      for (String request : script) {
        assertThat(ours.ask(request + "\r\n")).as(request).isEqualTo(real.ask(request + "\r\n"));
      }
    }
  }

  @Test
  void binaryClientLogsInWithSaslPlain() {
    try (Wire client = Wire.to(start(OF_APP))) {
      assertThat(Packet.request(Packet.SASL_MECHANISMS, "", "", "").ask(client).value())
          .isEqualTo("PLAIN");
      assertThat(Packet.request(0x0b, "", "", "").ask(client).status()).as("version").isZero();
      List<Packet> refused =
          List.of(
              Packet.logIn("app", "wrong"),
              Packet.logIn("other", "secret"),
              Packet.request(Packet.SASL_AUTH, "", "CRAM-MD5", "\0app\0secret"),
              Packet.request(Packet.SASL_AUTH, "", "PLAIN", "app\0secret"),
              Packet.request(Packet.SASL_AUTH, "", "PLAIN", ""),
              Packet.request(0x22, "", "PLAIN", "\0app\0secret"),
              Packet.request(Packet.NOOP, "", "", ""),
              Packet.request(0x10, "", "", ""),
              Packet.request(0x11, Packet.ints(0, 0), "k", "quiet"),
              Packet.set("k", "app secret"),
              Packet.get("k"));
      assertThat(refused).allMatch(request -> request.ask(client).status() == AUTH_FAILURE);

      assertThat(Packet.logIn("app", "secret").ask(client).value()).isEqualTo("Authenticated");
      assertThat(Packet.get("k").ask(client).value()).isEqualTo("Not found");
    }
  }

  @Test
  void withoutAUserAMemcachedClientMayGiveAnyName() {
    try (Wire client = Wire.to(start(new Credentials(null, "two words")))) {
      assertThat(client.ask("set k 0 0 16\r\nanyone two words\r\n")).isEqualTo("STORED\r\n");
    }
  }

  @Test
  void withoutAPasswordSaslIsUnknownAsInMemcached() {
    try (Wire client = Wire.to(start(null))) {
      assertThat(Packet.logIn("app", "secret").ask(client).status()).isEqualTo(0x81);
      assertThat(Packet.set("k", "v").ask(client).status()).isZero();
    }
  }

  @Test
  void strangerCannotDeleteAKeyWithAnOversizedSet() {
    int port = start(OF_APP);
    try (Wire owner = Wire.to(port);
        Wire stranger = Wire.to(port)) {
      owner.call("AUTH", "app", "secret");
      owner.call("SET", "k", "v");
      assertThat(stranger.ask("set k 0 0 9000000\r\n")).contains("unauthenticated");
      assertThat(owner.call("GET", "k")).isEqualTo("$1\r\nv\r\n");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"set k 0 0 900000\r\n", "get ", "*2\r\n$4\r\nAUTH\r\n$900000\r\n"})
  void strangerCannotMakeTheNodeHoldALargeRequest(String beginning) {
    try (Wire stranger = Wire.to(start(OF_APP))) {
      stranger.send(beginning + "x".repeat(17_000));
      assertThat(stranger.readLine()).contains("authentication required");
      assertThat(stranger.closedByPeer()).isTrue();
    }
  }

  @Test
  void strangerCannotGuessForEverOnOneConnection() {
    try (Wire stranger = Wire.to(start(OF_APP))) {
      stranger.send(Wire.resp("AUTH", "guess").repeat(1000));
      assertThat(stranger.closedByPeer()).isTrue();
    }
  }

  @Test
  void largeRequestMayFollowTheLogInInOneWrite() {
    String value = "v".repeat(30_000);
    try (Wire client = Wire.to(start(OF_APP))) {
      client.send(Wire.resp("AUTH", "app", "secret") + Wire.resp("SET", "k", value));
      assertThat(client.readResp() + client.readResp()).isEqualTo("+OK\r\n+OK\r\n");
      assertThat(client.call("GET", "k")).contains(value);
    }
  }

  private int start(Credentials credentials) {
    var store = new StoreSettings(16 << 20, 1 << 20, Eviction.LRU, 1);
    ListenSettings anyPort = ListenSettings.on(Address.loopback(0));
    node = Node.start(new NodeSettings(store, anyPort, null, credentials), loops);
    return ((Address.Tcp) node.address()).port();
  }
}
