package dev.ringway.clients;

import static dev.ringway.clients.Target.HOST;
import static dev.ringway.clients.Target.KEYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.springframework.cache.Cache;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.serializer.RedisSerializer;
import org.springframework.session.Session;
import org.springframework.session.SessionRepository;
import org.springframework.session.data.redis.RedisSessionRepository;

/** Spring Data Redis's cache and Spring Session's repository, over their default, Lettuce. */
class SpringTest {
  private LettuceConnectionFactory connections;

  @AfterEach
  void stop() {
    if (connections != null) {
      connections.destroy();
    }
  }

  @OnEveryTarget
  void cacheLoadsEvictsAndClearsOnlyItsOwnKeys(Target target) {
    RedisCacheManager caches = RedisCacheManager.create(connect(target));
    Cache users = caches.getCache("users");
    Cache orders = caches.getCache("orders");
    assertThat(orders.get("k", () -> "loaded")).isEqualTo("loaded");
    KEYS.forEach(key -> users.put(key, List.of(key)));
    // Puts, evictions and clearing do not wait for the server.
    await()
        .until(
            () -> KEYS.stream().allMatch(key -> List.of(key).equals(users.get(key, List.class))));
    assertThat(users.putIfAbsent("key:1", "other").get()).isEqualTo(List.of("key:1"));
    users.evict("key:1");
    await().until(() -> users.get("key:1") == null);

    users.clear();

    await().until(() -> KEYS.stream().allMatch(key -> users.get(key) == null));
    assertThat(orders.get("k", () -> "loaded again")).isEqualTo("loaded");
  }

  @OnEveryTarget
  void sessionKeepsItsAttributesAndExpiryUnderEachNewId(Target target) {
    RedisTemplate<String, Object> redis = new RedisTemplate<>();
    redis.setConnectionFactory(connect(target));
    redis.setKeySerializer(RedisSerializer.string());
    redis.setHashKeySerializer(RedisSerializer.string());
    redis.afterPropertiesSet();
    RedisSessionRepository sessions = new RedisSessionRepository(redis);
    AtomicInteger ids = new AtomicInteger();
    sessions.setSessionIdGenerator(() -> "id" + ids.incrementAndGet());

    String id = logInTenTimes(sessions);

    assertThat(redis.keys("*")).containsExactly("spring:session:sessions:" + id);
    assertThat(redis.getExpire("spring:session:sessions:" + id)).isBetween(1500L, 1800L);
    sessions.deleteById(id);
    assertThat(redis.keys("*")).isEmpty();
  }

  private static <S extends Session> String logInTenTimes(SessionRepository<S> sessions) {
    S session = sessions.createSession();
    session.setAttribute("cart", List.of("tea"));
    sessions.save(session);
    for (int login = 0; login < 10; login++) {
      String oldId = session.getId();
      session.changeSessionId();
      session.setAttribute("login", login);
      sessions.save(session);
      session = sessions.findById(session.getId());
      assertThat(session.<Integer>getAttribute("login")).isEqualTo(login);
      assertThat(session.<List<String>>getAttribute("cart")).containsExactly("tea");
      assertThat(sessions.findById(oldId)).isNull();
    }
    return session.getId();
  }

  private LettuceConnectionFactory connect(Target target) {
    connections = new LettuceConnectionFactory(HOST, target.redis());
    connections.start();
    return connections;
  }
}
