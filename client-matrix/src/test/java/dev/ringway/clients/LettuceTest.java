package dev.ringway.clients;

import static dev.ringway.clients.Target.HOST;
import static dev.ringway.clients.Target.KEYS;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.KeyValue;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanIterator;
import io.lettuce.core.StatefulRedisConnectionImpl;
import io.lettuce.core.protocol.ProtocolVersion;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;

class LettuceTest {
  private static final RedisClient LETTUCE = RedisClient.create();

  @AfterAll
  static void stop() {
    LETTUCE.shutdown();
  }

  @OnEveryTarget
  void speaksResp3AndGetsItsTypes(Target target) {
    try (var connection = LETTUCE.connect(RedisURI.create(HOST, target.redis()))) {
      assertThat(
              ((StatefulRedisConnectionImpl<?, ?>) connection)
                  .getConnectionState()
                  .getNegotiatedProtocolVersion())
          .isEqualTo(ProtocolVersion.RESP3);
      var redis = connection.sync();
      redis.hset("user", Map.of("a", "1", "b", "2"));
      assertThat(redis.hgetall("user")).isEqualTo(Map.of("a", "1", "b", "2"));
      assertThat(redis.incrbyfloat("price", 1.5)).isEqualTo(1.5);
      assertThat(redis.get("none")).isNull();
      redis.mset(KEYS.stream().collect(toMap(identity(), identity())));
      assertThat(redis.mget("key:3", "none"))
          .containsExactly(KeyValue.just("key:3", "key:3"), KeyValue.empty("none"));
      assertThat(ScanIterator.scan(redis, ScanArgs.Builder.matches("key:*")).stream())
          .hasSameElementsAs(KEYS);
      assertThat(redis.info("server")).contains("redis_version:");
    }
  }

  @OnEveryTarget
  void asynchronousCommandsAndTransactionsAnswerInOrder(Target target) {
    try (var connection = LETTUCE.connect(RedisURI.create(HOST, target.redis()))) {
      var counts = Stream.generate(() -> connection.async().incr("n")).limit(500).toList();
      assertThat(counts.stream().map(count -> count.toCompletableFuture().join()))
          .isSorted()
          .endsWith(500L);
      var redis = connection.sync();
      redis.watch("n");
      redis.multi();
      redis.incr("n");
      redis.get("n");
      assertThat(redis.exec()).containsExactly(501L, "501");
      redis.watch("n");
      redis.del("n");
      redis.multi();
      redis.incr("n");
      assertThat(redis.exec().wasDiscarded()).isTrue();
    }
  }

  @OnEveryTarget
  void eachConnectionKeepsItsOwnDatabase(Target target) {
    String address = "redis://" + HOST + ":" + target.redis();
    try (var zero = LETTUCE.connect(RedisURI.create(address));
        var one = LETTUCE.connect(RedisURI.create(address + "/1"))) {
      KEYS.forEach(key -> one.sync().set(key, "one"));
      zero.sync().set("key:0", "zero");
      assertThat(one.sync().keys("*")).hasSameElementsAs(KEYS);
      assertThat(one.sync().get("key:0")).isEqualTo("one");
      one.sync().flushdb();
      assertThat(one.sync().dbsize()).isZero();
      assertThat(zero.sync().get("key:0")).isEqualTo("zero");
    }
  }
}
