package dev.ringway.messaging.engine;

import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.RetryPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One consumer's threads. The receiving one keeps the JVM alive until the consumer is closed. */
final class RunningConsumer implements MessageConsumer {
  private final Source<?> source;
  private final Schedule schedule;
  private final ReceiveLoop loop;
  private final List<Thread> workers = new ArrayList<>();

  <T> RunningConsumer(
      Source<T> source, ConsumerLimits limits, RetryPolicy retry, Handling<T> handling) {
    this.source = source;
    schedule = new Schedule(source.destination, limits);
    loop = new ReceiveLoop(source.engine.broker, source.destination, schedule);
    Worker<T> worker = new Worker<>(source, handling, retry, schedule);
    for (int i = 1; i <= limits.concurrency(); i++) {
      workers.add(Threads.daemon(source.name() + "-" + i, worker));
    }
  }

  MessageConsumer start() {
    source.engine.register(this);
    source.counters.schedules.add(schedule);
    CompletableFuture<Void> connected = loop.connected();
    loop.start(/* daemon= */ false);
    try {
      Causes.join(connected);
    } catch (MessagingException failure) {
      close();
      throw failure;
    }
    workers.forEach(Thread::start);
    return this;
  }

  boolean ownsThisThread() {
    return workers.contains(Thread.currentThread());
  }

  void stop() {
    schedule.stop(source.engine.settings.closeTimeout());
  }

  @Override
  public void close() {
    stop();
    if (ownsThisThread()) {
      // A handler cannot wait for itself.
      Threads.daemon("close-" + source.name(), this::close).start();
      return;
    }
    Settings settings = source.engine.settings;
    try {
      loop.join(settings.closeTimeout().plus(settings.timeout()));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    // Revoked first, so that a handler that swallows the interrupt acknowledges nothing.
    schedule.revoke(delivery -> true);
    workers.forEach(Thread::interrupt);
    source.counters.schedules.remove(schedule);
    source.engine.unregister(this);
  }
}
