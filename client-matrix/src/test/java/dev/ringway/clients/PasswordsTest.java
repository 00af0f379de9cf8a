package dev.ringway.clients;

import static dev.ringway.clients.Target.HOST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.spotify.folsom.MemcacheClient;
import com.spotify.folsom.MemcacheClientBuilder;
import dev.ringway.node.Node;
import dev.ringway.node.NodeSettings;
import dev.ringway.protocol.Credentials;
import dev.ringway.store.Eviction;
import dev.ringway.store.StoreSettings;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import io.lettuce.core.RedisClient;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import net.rubyeye.xmemcached.XMemcachedClientBuilder;
import net.rubyeye.xmemcached.auth.AuthInfo;
import net.rubyeye.xmemcached.command.BinaryCommandFactory;
import net.spy.memcached.ConnectionFactoryBuilder;
import net.spy.memcached.MemcachedClient;
import net.spy.memcached.auth.AuthDescriptor;
import net.spy.memcached.auth.PlainCallbackHandler;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** Each client logs in its own way. The router's log-in is the same code as the node's. */
class PasswordsTest {
  private static final int PATIENCE_MILLIS = 20_000;

  private static EventLoops loops;
  private static Node node;
  private static InetSocketAddress address;

  @BeforeAll
  static void start() {
    var store = new StoreSettings(16 << 20, 1 << 20, Eviction.LRU, 1);
    var anyPort = ListenSettings.on(Address.loopback(0));
    loops = EventLoops.start("passwords", 1);
    node =
        Node.start(new NodeSettings(store, anyPort, null, new Credentials("app", "secret")), loops);
    address =
        new InetSocketAddress(
            InetAddress.getLoopbackAddress(), ((Address.Tcp) node.address()).port());
  }

  @AfterAll
  static void stop() {
    node.close();
    loops.close();
  }

  @Test
  void spymemcached() throws Exception {
    var logIn = new AuthDescriptor(new String[0], new PlainCallbackHandler("app", "secret"));
    var binary =
        new ConnectionFactoryBuilder()
            .setProtocol(ConnectionFactoryBuilder.Protocol.BINARY)
            .setOpTimeout(PATIENCE_MILLIS)
            .setAuthWaitTime(PATIENCE_MILLIS)
            .setAuthDescriptor(logIn);
    var client = new MemcachedClient(binary.build(), List.of(address));
    try {
      assertThat(client.set("spy", 0, "v").get()).isTrue();
    } finally {
      client.shutdown();
    }
  }

  @Test
  void xmemcached() throws Exception {
    var builder = new XMemcachedClientBuilder(List.of(address));
    builder.setCommandFactory(new BinaryCommandFactory());
    builder.setAuthInfoMap(Map.of(address, AuthInfo.plain("app", "secret")));
    var client = builder.build();
    try {
      assertThat(client.set("x", 0, "v", PATIENCE_MILLIS)).isTrue();
    } finally {
      client.shutdown();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void folsom(boolean binary) {
    var builder =
        MemcacheClientBuilder.newStringClient()
            .withAddress(HOST, address.getPort())
            .withUsernamePassword("app", "secret");
    MemcacheClient<String> client = binary ? builder.connectBinary() : builder.connectAscii();
    try {
      client.connectFuture().toCompletableFuture().join();
      client.set("folsom", "" + binary, 100).toCompletableFuture().join();
      assertThat(client.get("folsom").toCompletableFuture().join()).isEqualTo("" + binary);
    } finally {
      client.shutdown();
    }
  }

  @Test
  void jedis() {
    try (Jedis client = new Jedis(uri("secret"), PATIENCE_MILLIS)) {
      assertThat(client.set("jedis", "v")).isEqualTo("OK");
    }
  }

  @Test
  void lettuce() {
    try (RedisClient right = RedisClient.create(uri("secret").toString());
        RedisClient wrong = RedisClient.create(uri("other").toString())) {
      assertThat(right.connect().sync().set("lettuce", "v")).isEqualTo("OK");
      assertThatThrownBy(wrong::connect).rootCause().hasMessageStartingWith("WRONGPASS");
    }
  }

  private static URI uri(String password) {
    return URI.create("redis://app:%s@%s:%d".formatted(password, HOST, address.getPort()));
  }
}
