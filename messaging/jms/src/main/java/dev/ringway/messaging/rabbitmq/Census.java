package dev.ringway.messaging.rabbitmq;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import dev.ringway.messaging.spi.Backlog;
import dev.ringway.messaging.spi.Destination;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Measures a source. The broker counts only undelivered messages, so its members are asked too. */
final class Census {
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private Census() {}

  static Backlog of(Topology topology, Destination source, Channel channel, Notices notices)
      throws IOException {
    long depth = 0;
    int subscriptions = 0;
    for (String queue : topology.queuesOf(source)) {
      Optional<AMQP.Queue.DeclareOk> counts = Topology.inspect(channel, queue);
      if (counts.isEmpty()) {
        return new Backlog(depth, null);
      }
      depth += counts.get().getMessageCount();
      subscriptions += counts.get().getConsumerCount();
    }

    long oldest = Notice.NO_MESSAGE;
    if (subscriptions > 0) {
      for (Notice member : callRoll(source, subscriptions, channel, notices)) {
        depth += member.unacknowledged();
        oldest = Math.min(oldest, member.oldestMillis());
      }
    }
    return new Backlog(depth, oldest == Notice.NO_MESSAGE ? null : Instant.ofEpochMilli(oldest));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // If it fails, heartbeats still tell.
  private static List<Notice> callRoll(
      Destination source, int subscriptions, Channel channel, Notices notices) throws IOException {
    Map<String, Notice> answers = new ConcurrentHashMap<>();
    CompletableFuture<Boolean> complete = new CompletableFuture<>();
    Notices.listen(
        channel,
        source,
        bytes -> {
          Notice.decode(bytes)
              .filter(notice -> notice.kind() == Notice.Kind.HERE)
              .ifPresent(notice -> answers.put(notice.member(), notice));
          if (answers.values().stream().mapToInt(Notice::partitions).sum() >= subscriptions) {
            complete.complete(true);
          }
        });
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    notices.send(Notices.addressOf(source), Notice.ROLL_CALL.encode(), deadline);
    complete.completeOnTimeout(false, PATIENCE.toNanos(), NANOSECONDS).join();
    return List.copyOf(answers.values());
  }
}
