package dev.ringway.messaging.engine;

import dev.ringway.messaging.MessagingStats;
import dev.ringway.messaging.spi.Backlog;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** What one connection has done under one name. */
final class Counters {
  final LongAdder sent = new LongAdder();
  final LongAdder sendFailures = new LongAdder();
  final LongAdder handled = new LongAdder();
  final LongAdder handlerFailures = new LongAdder();
  final LongAdder deadLettered = new LongAdder();
  final Set<Schedule> schedules = ConcurrentHashMap.newKeySet();

  MessagingStats read(String name) {
    long now = System.currentTimeMillis();
    long held = 0;
    long oldest = now;
    for (Schedule schedule : schedules) {
      Backlog backlog = schedule.backlog();
      held += backlog.depth();
      Instant sentAt = backlog.oldest();
      oldest = sentAt == null ? oldest : Math.min(oldest, sentAt.toEpochMilli());
    }
    return new MessagingStats(
        name,
        sent.sum(),
        sendFailures.sum(),
        handled.sum(),
        handlerFailures.sum(),
        deadLettered.sum(),
        held,
        Duration.ofMillis(now - oldest));
  }
}
