package dev.ringway.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.testkit.RealServer;
import dev.ringway.testkit.SharedData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.spy.memcached.MemcachedClient;
import org.junit.jupiter.api.Test;
import org.tukaani.xz.XZInputStream;
import redis.clients.jedis.Jedis;

/**
 * Replays the product-page trace web12 (by headissue GmbH and Jens Wilke, CC BY 4.0) through {@code
 * ./ringway up}, as an application with a look-aside cache would. Jedis and spymemcached take turns
 * at random, so each reads what the other wrote. The data fits, so every answer is known.
 */
class TraceReplayTest {
  private static final int MOST_REQUESTS =
      Boolean.getBoolean("ringway.fullMatrix") ? Integer.MAX_VALUE : 10_000;

  private final Random random = new Random(12);
  private final Map<String, String> written = new HashMap<>();
  private Jedis jedis;
  private MemcachedClient spymemcached;

  @Test
  void everyReadReturnsTheLastValueWritten() throws Exception {
    List<String> trace = trace();
    LocalCluster cluster = LocalCluster.onFreePorts();
    try (RealServer up = cluster.start();
        Jedis redisClient = new Jedis("127.0.0.1", cluster.respPort())) {
      jedis = redisClient;
      spymemcached = cluster.spymemcached();
      try {
        int hits = 0;
        for (int request = 0; request < trace.size(); request++) {
          hits += serve("product:" + trace.get(request), request) ? 1 : 0;
        }
        assertThat(hits).isPositive().isEqualTo(trace.size() - written.size());
        assertThat(spymemcached.getBulk(written.keySet())).isEqualTo(written);
        assertThat(jedis.mget(written.keySet().toArray(String[]::new)))
            .isEqualTo(List.copyOf(written.values()));
      } finally {
        spymemcached.shutdown();
      }
      assertThat(up.output()).doesNotContain("WARN", "ERROR");
    }
  }

  /** Reads the key, fills it on a miss, and now and then changes it. Returns whether it hit. */
  private boolean serve(String key, int request) throws Exception {
    Object found = random.nextBoolean() ? jedis.get(key) : spymemcached.get(key);
    assertThat(found).as("request %d, for %s", request, key).isEqualTo(written.get(key));
    if (found == null || random.nextInt(20) == 0) {
      String value = (key + " at " + request + ";").repeat(1 + random.nextInt(100));
      if (random.nextBoolean()) {
        assertThat(jedis.set(key, value)).isEqualTo("OK");
      } else {
        assertThat(spymemcached.set(key, 0, value).get()).isTrue();
      }
      written.put(key, value);
    }
    return found != null;
  }

  private static List<String> trace() throws IOException {
    try (InputStream in =
        new XZInputStream(Files.newInputStream(SharedData.path("traces/web12.txt.xz")))) {
      return new String(in.readAllBytes(), UTF_8).lines().limit(MOST_REQUESTS).toList();
    }
  }
}
