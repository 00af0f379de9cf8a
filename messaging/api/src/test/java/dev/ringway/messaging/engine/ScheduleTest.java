package dev.ringway.messaging.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ringway.messaging.engine.FakeBroker.Delivered;
import dev.ringway.messaging.spi.Destination;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ScheduleTest {
  private static final Duration LONG = Duration.ofHours(1);

  private static Schedule schedule(int concurrency, int batchSize, long maxHeldBytes) {
    return new Schedule(
        Destination.queue("orders"),
        new ConsumerLimits(
            concurrency, Double.POSITIVE_INFINITY, batchSize, Duration.ZERO, maxHeldBytes));
  }

  @Test
  void messagesBehindARetryAreTakenUpToTheMemoryLimitAndNoFurther() throws Exception {
    Schedule schedule = schedule(1, 1, 64 << 20);
    schedule.accept(List.of(Delivered.of("stuck", "head")));
    schedule.retry(schedule.take(), LONG);
    schedule.workerIsFree();

    while (schedule.awaitRoom(Duration.ZERO) > 0) {
      schedule.accept(List.of(Delivered.of("stuck", "x".repeat(50))));
    }

    assertThat(schedule.backlog().depth()).isBetween(40_000L, 60_000L);
  }

  @Test
  void aRedeliveryWaitsForTheRevokedHandlerOfItsKey() throws Exception {
    Schedule schedule = schedule(3, 1, 1 << 20);
    Delivered old = Delivered.of("a", "1");
    schedule.accept(List.of(old, Delivered.of("a", "2")));
    Held running = schedule.take().get(0);

    schedule.revoke(delivery -> true);
    schedule.accept(List.of(Delivered.of("a", "1"), Delivered.of("b", "other")));

    assertThat(schedule.take().get(0).envelope.id()).isEqualTo("other");
    schedule.finish(running);
    assertThat(old.acknowledged()).isFalse();
    assertThat(schedule.take().get(0).envelope.id()).isEqualTo("1");
  }

  @Test
  void aReleaseDropsNothingWhileAHandlerRunsAndKeepsTheCountOfAttempts() throws Exception {
    Schedule schedule = schedule(1, 1, 1 << 20);
    schedule.accept(List.of(Delivered.of("a", "1"), Delivered.of("a", "2")));
    List<Held> running = schedule.take();

    assertThat(schedule.release(delivery -> true, Duration.ofMillis(1))).isFalse();
    assertThat(schedule.backlog().depth()).isEqualTo(2);
    running.get(0).failures = 3;
    schedule.retry(running, Duration.ZERO);
    assertThat(schedule.release(delivery -> true, LONG)).isTrue();
    assertThat(schedule.backlog().depth()).isZero();

    schedule.accept(List.of(Delivered.of("a", "1")));
    assertThat(schedule.take().get(0).failures).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void anyMixOfBatchesAndRetriesKeepsEachKeyInOrderAndLeavesNothingBehind(int seed) {
    Random random = new Random(seed);
    KeyQueues queues = new KeyQueues();
    Map<String, Deque<Held>> unfinished = new HashMap<>();
    List<List<Held>> running = new ArrayList<>();
    for (long now = 0; now < 3000 || queues.backlog().depth() > 0; now++) {
      assertThat(now).isLessThan(100_000);
      if (now < 3000 && random.nextInt(3) == 0) {
        String key = "key" + random.nextInt(6);
        Held held = Held.of(Delivered.of(key, "m" + now), Destination.queue("orders"));
        unfinished.computeIfAbsent(key, unused -> new ArrayDeque<>()).add(held);
        queues.add(held, now, now);
      }
      queues.wake(now);
      if (queues.readyKeys() > 0 && random.nextBoolean()) {
        running.add(queues.take(1 + random.nextInt(4)));
      }
      if (!running.isEmpty() && random.nextBoolean()) {
        List<Held> batch = running.remove(random.nextInt(running.size()));
        boolean fails = random.nextInt(4) == 0;
        for (int i = 0; i < batch.size(); i++) {
          Held held = batch.get(fails ? batch.size() - 1 - i : i);
          if (fails) {
            queues.putBack(held, now + random.nextInt(20), now);
          } else {
            assertThat(unfinished.get(held.envelope.key()).remove()).isSameAs(held);
            queues.finish(held, now);
          }
        }
      }
      if (random.nextInt(50) == 0) {
        queues.drop(held -> false, (held, due) -> {}, now);
      }
    }
    assertThat(unfinished.values()).allMatch(Deque::isEmpty);
    assertThat(List.of(queues.readyMessages(), queues.dueMessages(), (int) queues.bytes()))
        .containsOnly(0);
  }
}
