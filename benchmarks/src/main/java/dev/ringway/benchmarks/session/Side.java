package dev.ringway.benchmarks.session;

import dev.ringway.client.RingwayClient;
import dev.ringway.session.SessionFilter;
import jakarta.servlet.Filter;
import java.time.Duration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.serializer.RedisSerializer;
import org.springframework.session.data.redis.RedisSessionRepository;
import org.springframework.session.web.http.SessionRepositoryFilter;

/** A way to keep sessions. */
enum Side {
  RINGWAY("ringway"),
  SPRING_SESSION("spring-session-redis"),
  /** Tomcat's own, in memory: what a request costs without a store. */
  CONTAINER("tomcat");

  /** As long as the peer waits. */
  private static final Duration PATIENT = Duration.ofMinutes(1);

  final String label;

  Side(String label) {
    this.label = label;
  }

  Filter filter(int redisPort) {
    return switch (this) {
      case RINGWAY ->
          SessionFilter.builder()
              .server(
                  RingwayClient.builder()
                      .redis("127.0.0.1:" + redisPort)
                      .timeout(PATIENT)
                      .connect())
              .build();
      case SPRING_SESSION -> springSession(redisPort);
      case CONTAINER -> (request, response, chain) -> chain.doFilter(request, response);
    };
  }

  /** As Spring Boot sets it up. The indexed repository, which is the other one, sends more. */
  private static Filter springSession(int redisPort) {
    var connections = new LettuceConnectionFactory("127.0.0.1", redisPort);
    connections.start();
    var redis = new RedisTemplate<String, Object>();
    redis.setKeySerializer(RedisSerializer.string());
    redis.setHashKeySerializer(RedisSerializer.string());
    redis.setConnectionFactory(connections);
    redis.afterPropertiesSet();
    return new SessionRepositoryFilter<>(new RedisSessionRepository(redis));
  }
}
