package dev.ringway.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.router.Route;
import dev.ringway.router.Router;
import dev.ringway.testkit.Ports;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.TimeLimit;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Routers replace one another on one port. Lettuce, on its defaults, sends again what got no reply.
 */
class RouterRestartTest {
  private static final int PIPELINE = 50;

  @Test
  void lettuceFailsNoRequestAndRunsNoneTwice() throws Exception {
    int port = Ports.free();
    Route route = Target.sharedPortOverANode(port);
    RedisClient client = RedisClient.create(RedisURI.create(Target.HOST, port));
    try (EventLoops loops = EventLoops.start("restart", 1)) {
      Router router = Router.start(List.of(route), loops);
      RedisAsyncCommands<String, String> commands = client.connect().async();
      long count = 0;
      for (int restart = 0; restart < 3; restart++) {
        Router old = router;
        router = Router.start(List.of(route), loops);
        CompletableFuture<Void> drained =
            CompletableFuture.runAsync(
                () -> old.drain(TimeLimit.after(Duration.ofSeconds(20))),
                work -> new Thread(work).start());
        do {
          List<Long> counts = new ArrayList<>();
          for (RedisFuture<Long> reply :
              Stream.generate(() -> commands.incr("count")).limit(PIPELINE).toList()) {
            counts.add(reply.get(1, TimeUnit.MINUTES));
          }
          // Lettuce queues a write that failed behind those that came while it had no connection.
          assertThat(counts)
              .containsExactlyInAnyOrderElementsOf(
                  LongStream.rangeClosed(count + 1, count + PIPELINE).boxed().toList());
          count += PIPELINE;
        } while (!drained.isDone());
        old.close();
      }
      assertThat(commands.incr("count").get(1, TimeUnit.MINUTES)).isEqualTo(count + 1);
      router.close();
    } finally {
      client.shutdown(Duration.ZERO, Duration.ofSeconds(2));
    }
  }
}
