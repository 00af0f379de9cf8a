package dev.ringway.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.Wire;

/** The first words of clients that are not run here: go-redis 9, redis-py 8 and Dalli 5. */
class GreetingsTest {
  @OnEveryTarget
  void optionalPartsOfARedisGreetingMayFailAndTheConnectionStays(Target target) {
    try (Wire client = Wire.to(target.redis())) {
      client.send(
          Wire.resp("hello", "3")
              + Wire.resp("client", "maint_notifications", "on", "moving-endpoint-type", "none")
              + Wire.resp("client", "setinfo", "LIB-NAME", "go-redis(,go1.25.0)")
              + Wire.resp("client", "setinfo", "LIB-VER", "9.17.0")
              + Wire.resp("info")
              + Wire.resp("nonsense")
              + Wire.resp("ping"));
      assertThat(client.readResp()).startsWith("%7").contains("proto\r\n:3\r\n");
      assertThat(client.readResp()).startsWith("-ERR unknown subcommand");
      assertThat(client.readResp() + client.readResp()).isEqualTo("+OK\r\n+OK\r\n");
      assertThat(client.readResp()).contains("txt:# Server");
      assertThat(client.readResp()).startsWith("-ERR unknown command");
      assertThat(client.readResp()).isEqualTo("+PONG\r\n");
    }
  }

  @OnEveryTarget
  void metaCommandsAloneServeAWholeClient(Target target) {
    try (Wire client = Wire.to(target.memcached())) {
      assertThat(client.ask("version\r\n")).startsWith("VERSION 1.6.");
      assertThat(client.ask("ms k 2 c F1 T100 MS\r\nhi\r\n")).matches("HD c\\d+\r\n");
      assertThat(client.ask("mg k v f h l\r\n")).matches("VA 2 f1 h0 l\\d+\r\nhi\r\n");
      assertThat(client.ask("mg k h\r\n")).isEqualTo("HD h1\r\n");
      assertThat(client.ask("mg none v f k q s\r\nmg k v f k q s\r\nmn\r\n"))
          .isEqualTo("VA 2 f1 kk s2\r\nhi\r\n");
      assertThat(client.readMemcached()).isEqualTo("MN\r\n");
    }
  }
}
