package dev.ringway.clients;

import static dev.ringway.clients.Target.HOST;
import static dev.ringway.clients.Target.KEYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.RedisProtocol;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.params.SetParams;

class JedisTest {
  @OnEveryTarget
  void pooledClientReadsWritesAndScans(Target target) {
    try (RedisClient redis = RedisClient.create(HOST, target.redis())) {
      try (Connection connection = redis.getPool().getResource()) {
        assertThat(connection.getRedisProtocol()).isEqualTo(RedisProtocol.RESP3);
      }
      assertThat(redis.set("lock", "me", SetParams.setParams().nx().ex(100))).isEqualTo("OK");
      assertThat(redis.set("lock", "you", SetParams.setParams().nx())).isNull();
      assertThat(redis.ttl("lock")).isBetween(1L, 100L);
      redis.hset("user", Map.of("name", "Zoë", "visits", "1"));
      assertThat(redis.hincrBy("user", "visits", 2)).isEqualTo(3);
      assertThat(redis.hgetAll("user")).isEqualTo(Map.of("name", "Zoë", "visits", "3"));
      redis.mset(KEYS.stream().flatMap(key -> Stream.of(key, key)).toArray(String[]::new));
      assertThat(redis.mget("key:7", "none", "key:1")).containsExactly("key:7", null, "key:1");
      assertThat(redis.scanIteration(10, "key:*").collect(new ArrayList<>()))
          .hasSameElementsAs(KEYS);
      assertThat(redis.del(KEYS.toArray(String[]::new))).isEqualTo(KEYS.size());
    }
  }

  @OnEveryTarget
  void pipelineAndTransactionAnswerInOrder(Target target) {
    try (Jedis jedis = new Jedis(HOST, target.redis())) {
      Pipeline pipeline = jedis.pipelined();
      KEYS.forEach(key -> pipeline.set(key, key));
      assertThat(pipeline.syncAndReturnAll()).hasSameSizeAs(KEYS).containsOnly("OK");
      Transaction transaction = jedis.multi();
      KEYS.forEach(transaction::getDel);
      assertThat(transaction.exec()).isEqualTo(KEYS);
      assertThat(jedis.dbSize()).isZero();
    }
  }

  @OnEveryTarget
  void watchLosesToAnotherClientAndWinsAlone(Target target) {
    int port = target.redis();
    try (Jedis jedis = new Jedis(HOST, port);
        Jedis other = new Jedis(HOST, port)) {
      jedis.watch("stock");
      other.set("stock", "5");
      assertThat(takeOne(jedis)).isNull();
      jedis.watch("stock");
      assertThat(takeOne(jedis)).containsExactly(4L);
    }
  }

  private static List<Object> takeOne(Jedis jedis) {
    Transaction transaction = jedis.multi();
    transaction.decr("stock");
    return transaction.exec();
  }

  @OnEveryTarget
  void scriptRunsByItsDigestWhereThePoolHasScripts(Target target) {
    String script = "return redis.call('INCRBY', KEYS[1], ARGV[1])";
    try (Jedis jedis = new Jedis(HOST, target.redis())) {
      if (target.runsScripts()) {
        String digest = jedis.scriptLoad(script);
        assertThat(KEYS).allMatch(key -> jedis.evalsha(digest, 1, key, "3").equals(3L));
        assertThatThrownBy(() -> jedis.evalsha("0".repeat(40), 1, "k"))
            .isInstanceOf(JedisNoScriptException.class);
      } else {
        assertThatThrownBy(() -> jedis.scriptLoad(script)).hasMessageContaining("Redis or Valkey");
        assertThatThrownBy(() -> jedis.eval(script, 1, "k", "3"))
            .hasMessageContaining("Redis or Valkey");
      }
      assertThat(jedis.ping()).isEqualTo("PONG");
    }
  }
}
