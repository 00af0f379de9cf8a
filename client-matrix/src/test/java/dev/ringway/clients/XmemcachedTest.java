package dev.ringway.clients;

import static dev.ringway.clients.Target.HOST;
import static dev.ringway.clients.Target.KEYS;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.rubyeye.xmemcached.GetsResponse;
import net.rubyeye.xmemcached.MemcachedClient;
import net.rubyeye.xmemcached.XMemcachedClientBuilder;
import net.rubyeye.xmemcached.command.BinaryCommandFactory;

class XmemcachedTest {
  @OnEveryTarget
  void inText(Target target) throws Exception {
    exercise(builder(target).build());
  }

  @OnEveryTarget
  void inBinary(Target target) throws Exception {
    XMemcachedClientBuilder builder = builder(target);
    builder.setCommandFactory(new BinaryCommandFactory());
    exercise(builder.build());
  }

  private static XMemcachedClientBuilder builder(Target target) {
    return new XMemcachedClientBuilder(HOST + ":" + target.memcached());
  }

  private static void exercise(MemcachedClient client) throws Exception {
    try {
      for (String key : KEYS) {
        client.setWithNoReply(key, 100, key);
      }
      assertThat(client.<String>get(KEYS))
          .isEqualTo(KEYS.stream().collect(toMap(identity(), identity())));
      assertThat(client.add("key:0", 0, "other")).isFalse();
      assertThat(client.append("key:0", "!")).isTrue();
      GetsResponse<String> read = client.gets("key:0");
      assertThat(read.getValue()).isEqualTo("key:0!");
      assertThat(client.cas("key:0", 0, "won", read.getCas())).isTrue();
      assertThat(client.cas("key:0", 0, "lost", read.getCas())).isFalse();
      assertThat(client.touch("key:0", 100)).isTrue();
      assertThat(List.of(client.incr("n", 2, 40), client.decr("n", 1))).containsExactly(40L, 39L);
      String compressed = "large ".repeat(100_000);
      assertThat(client.set("large", 0, compressed)).isTrue();
      assertThat(client.<String>get("large")).isEqualTo(compressed);
      assertThat(client.delete("large")).isTrue();
      assertThat(client.getVersions().values()).containsExactly("1.6.18");
      client.flushAll();
      assertThat(client.<String>get(KEYS)).isEmpty();
    } finally {
      client.shutdown();
    }
  }
}
