package dev.ringway.messaging.engine;

import dev.ringway.messaging.spi.Backlog;
import dev.ringway.messaging.spi.Delivery;
import dev.ringway.messaging.spi.Destination;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides when a consumer takes messages from the broker, and when a worker may start them.
 *
 * <p>Messages that wait for a retry, or behind one, stay unacknowledged, so a crash loses neither
 * them nor their order. They use up memory but no worker and no read-ahead, so other keys flow.
 */
final class Schedule implements ReceiveLoop.Sink {
  private static final int MAX_REMEMBERED = 10_000;
  private static final int MAX_POLL = 1000;
  private static final Logger LOG = LoggerFactory.getLogger(Schedule.class);

  /** How far the retries of a dropped message had come, in case it comes back. */
  private record Progress(int failures, long dueAt) {}

  private final Destination source;
  private final ConsumerLimits limits;
  private final KeyQueues queues = new KeyQueues();
  private final ReadAhead readAhead = new ReadAhead();
  private final Map<String, Progress> remembered = new LinkedHashMap<>();
  private final Pace pace;

  /** Lets one idle worker watch the clock while the others sleep. */
  private final Lock turn = new ReentrantLock();

  private final Lock lock = new ReentrantLock();
  private final Condition work = lock.newCondition();
  private final Condition room = lock.newCondition();
  private int busyWorkers;
  private long outcomeBytes;
  private boolean paused;
  private boolean warned;
  private volatile boolean stopping;
  private long stopBy;

  Schedule(Destination source, ConsumerLimits limits) {
    this.source = source;
    this.limits = limits;
    pace = new Pace(limits.rate(), System.nanoTime());
  }

  @Override
  public int awaitRoom(Duration wait) {
    return locked(
        () -> {
          waitFor(() -> wanted() > 0 || (stopping && queues.running().isEmpty()), wait);
          return wanted();
        });
  }

  private int wanted() {
    if (stopping || queues.bytes() >= limits.maxHeldBytes()) {
      return 0;
    }
    int startable = limits.batchSize() == 1 ? queues.readyKeys() : queues.readyMessages();
    int forIdleWorkers = (limits.concurrency() - busyWorkers) * limits.batchSize() - startable;
    int ahead = readAhead.messages() - queues.dueMessages();
    // Topping up by halves saves waking the receiving thread for each message.
    int wanted = Math.max(forIdleWorkers, 2 * ahead >= readAhead.messages() ? ahead : 0);
    return Math.min(MAX_POLL, wanted);
  }

  @Override
  public void accept(List<Delivery> deliveries) {
    List<Held> arrived = new ArrayList<>(deliveries.size());
    for (Delivery delivery : deliveries) {
      Held held = Held.of(delivery, source);
      if (held == null) {
        delivery.acknowledge();
      } else {
        arrived.add(held);
      }
    }
    if (!arrived.isEmpty()) {
      change(
          now -> {
            arrived.forEach(held -> add(held, now));
            warnOnceIfFull();
          });
    }
  }

  private void warnOnceIfFull() {
    if (!warned && queues.bytes() >= limits.maxHeldBytes() && queues.dueMessages() == 0) {
      warned = true;
      LOG.warn(
          "A consumer of {} takes nothing new while its maxHeldBytes wait for retries", source);
    }
  }

  private void add(Held held, long now) {
    Progress progress = remembered.isEmpty() ? null : remembered.remove(held.envelope.id());
    if (progress != null) {
      held.failures = progress.failures();
      held.alone = true;
    }
    queues.add(held, progress == null ? now : progress.dueAt(), now);
  }

  /** Waits for the next batch, which is empty once the consumer stops. */
  List<Held> take() throws InterruptedException {
    turn.lock();
    lock.lock();
    try {
      while (!stopping) {
        long now = System.nanoTime();
        long untilRetry = queues.wake(now);
        long untilStart = nanosUntilStart(now);
        if (untilStart <= 0) {
          List<Held> batch = queues.take(limits.batchSize());
          busyWorkers++;
          pace.spend(batch.size(), now);
          readAhead.started(batch, now);
          signalRoom();
          return batch;
        }
        long unused = work.awaitNanos(Math.min(untilRetry, untilStart));
      }
      return List.of();
    } finally {
      lock.unlock();
      turn.unlock();
    }
  }

  private long nanosUntilStart(long now) {
    if (paused || queues.readyKeys() == 0 || outcomeBytes >= limits.maxHeldBytes()) {
      return Long.MAX_VALUE;
    }
    boolean complete =
        queues.readyMessages() >= limits.batchSize()
            || queues.nextIsAlone()
            || queues.bytes() >= limits.maxHeldBytes();
    long forBatch = complete ? 0 : queues.nextReadySince() + limits.batchWait().toNanos() - now;
    return Math.max(forBatch, pace.nanosToWait(now));
  }

  /** The worker has returned from its batch, though results of it may still be on their way. */
  void workerIsFree() {
    change(now -> busyWorkers--);
  }

  /** Counts a result or dead letter until its message is finished. Too many stop the handlers. */
  void countOutcome(Held held, int bytes) {
    change(
        now -> {
          held.outcomeBytes += bytes;
          outcomeBytes += bytes;
        });
  }

  /** Acknowledges a message, and lets the next of its key start. */
  void finish(Held held) {
    if (!held.revoked) {
      held.delivery.acknowledge();
    }
    change(
        now -> {
          outcomeBytes -= held.outcomeBytes;
          queues.finish(held, now);
        });
  }

  /** Has the messages of a batch run again, each alone and ahead of the rest of its key. */
  void retry(List<Held> batch, Duration delay) {
    change(
        now -> {
          for (int i = batch.size() - 1; i >= 0; i--) {
            Held held = batch.get(i);
            held.alone = true;
            if (held.revoked) {
              remember(held, now + delay.toNanos());
              queues.finish(held, now);
            } else {
              queues.putBack(held, now + delay.toNanos(), now);
            }
          }
        });
  }

  @Override
  public boolean release(Predicate<Delivery> which, Duration patience) {
    BooleanSupplier idle =
        () ->
            queues.running().stream().noneMatch(held -> !held.revoked && which.test(held.delivery));
    return locked(
        () -> {
          paused = true;
          waitFor(idle, patience);
          paused = false;
          work.signal();
          boolean released = idle.getAsBoolean();
          if (released) {
            revoke(which);
          }
          return released;
        });
  }

  @Override
  public void revoke(Predicate<Delivery> which) {
    change(
        now -> {
          queues.running().forEach(held -> held.revoked |= which.test(held.delivery));
          queues.drop(held -> which.test(held.delivery), this::remember, now);
          readAhead.reset();
        });
  }

  private void remember(Held held, long dueAt) {
    if (held.failures > 0) {
      remembered.put(held.envelope.id(), new Progress(held.failures, dueAt));
      if (remembered.size() > MAX_REMEMBERED) {
        remembered.remove(remembered.keySet().iterator().next());
      }
    }
  }

  /** Starts nothing more, and gives what runs that long to finish. */
  void stop(Duration patience) {
    change(
        now -> {
          stopBy = stopping ? stopBy : now + patience.toNanos();
          stopping = true;
        });
  }

  @Override
  public boolean isFinished() {
    return stopping && locked(() -> queues.running().isEmpty() || System.nanoTime() - stopBy > 0);
  }

  Backlog backlog() {
    return locked(queues::backlog);
  }

  private void waitFor(BooleanSupplier condition, Duration limit) {
    try {
      for (long left = limit.toNanos(); left > 0 && !condition.getAsBoolean(); ) {
        left = room.awaitNanos(left);
      }
    } catch (InterruptedException interrupted) {
      stop(Duration.ZERO);
    }
  }

  private void signalRoom() {
    if (paused || stopping || wanted() > 0) {
      room.signal();
    }
  }

  private void change(LongConsumer action) {
    lock.lock();
    try {
      action.accept(System.nanoTime());
      work.signal();
      signalRoom();
    } finally {
      lock.unlock();
    }
  }

  private <T> T locked(Supplier<T> action) {
    lock.lock();
    try {
      return action.get();
    } finally {
      lock.unlock();
    }
  }
}
