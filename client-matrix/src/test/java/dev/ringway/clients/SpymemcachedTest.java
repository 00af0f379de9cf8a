package dev.ringway.clients;

import static dev.ringway.clients.Target.KEYS;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import net.spy.memcached.BinaryConnectionFactory;
import net.spy.memcached.CASResponse;
import net.spy.memcached.MemcachedClient;

class SpymemcachedTest {
  @OnEveryTarget
  void inText(Target target) throws Exception {
    exercise(
        new MemcachedClient(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), target.memcached())));
  }

  @OnEveryTarget
  void inBinary(Target target) throws Exception {
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), target.memcached());
    exercise(new MemcachedClient(new BinaryConnectionFactory(), List.of(address)));
  }

  private static void exercise(MemcachedClient spy) throws Exception {
    try {
      for (var stored : KEYS.stream().map(key -> spy.set(key, 100, key)).toList()) {
        assertThat(stored.get()).isTrue();
      }
      assertThat(spy.getBulk(KEYS)).isEqualTo(KEYS.stream().collect(toMap(identity(), identity())));
      assertThat(spy.add("key:0", 100, "two").get()).isFalse();
      assertThat(spy.add("long", 0, 2L).get()).isTrue();
      assertThat(spy.getBulk("none", "long")).isEqualTo(Map.of("long", 2L));
      assertThat(spy.touch("key:0", 200).get()).isTrue();
      long token = spy.gets("key:0").getCas();
      assertThat(spy.cas("key:0", token, "three")).isEqualTo(CASResponse.OK);
      assertThat(spy.cas("key:0", token, "four")).isEqualTo(CASResponse.EXISTS);
      assertThat(List.of(spy.incr("n", 2, 40, 100), spy.incr("n", 2))).containsExactly(40L, 42L);
      assertThat(spy.delete("long").get()).isTrue();
      assertThat(spy.getStats().values())
          .singleElement()
          .matches(figures -> figures.containsKey("uptime"));
      assertThat(spy.flush().get()).isTrue();
      assertThat(spy.getBulk(KEYS)).isEmpty();
    } finally {
      spy.shutdown();
    }
  }
}
