package dev.ringway.benchmarks.load;

import dev.ringway.benchmarks.load.Timeline.Outcome;
import dev.ringway.testkit.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An application in front of a cache, in the background. Its requests are due at a fixed rate,
 * whether or not earlier ones were answered. Every tenth is a write, and a miss is followed by one.
 *
 * <p>Every hundredth read asks for a key that was never written. So a cache that keeps its items
 * hits exactly 99% in any second, and whatever is missing from that was lost.
 */
public final class SteadyLoad implements AutoCloseable {
  /** A multiple of 1,000, so that every second has the same mix. */
  public static final int PER_SECOND = 5000;

  private static final int WRITE_EVERY = 10;
  private static final int MISS_EVERY = 100;
  private static final int CONNECTIONS = 16;
  private static final Duration RUN_LIMIT = Duration.ofMinutes(10);
  private static final Duration SILENCE_LIMIT = Duration.ofSeconds(10);

  private final Codec codec;
  private final Dataset data;
  private final int items;
  private final Timeline timeline = new Timeline(PER_SECOND, RUN_LIMIT);
  private final AtomicReferenceArray<@Nullable OpenConnection> connections =
      new AtomicReferenceArray<>(CONNECTIONS);
  private final Queue<Integer> missed = new ConcurrentLinkedQueue<>();
  private final AtomicInteger inFlight = new AtomicInteger();
  private final CompletableFuture<Void> sender;
  private volatile int port;
  private volatile long stopNanos = System.nanoTime() + RUN_LIMIT.toNanos();
  private volatile @Nullable BadReplyException wrong;

  // Confined to the sender.
  private final SplittableRandom random = new SplittableRandom();
  private int reads;
  private int turn;

  /** Starts on a cache that holds the items below the bound, and no others. */
  public SteadyLoad(int port, Protocol protocol, Dataset data, int items) {
    this.port = port;
    this.codec = protocol.codec(data, 1);
    this.data = data;
    this.items = items;
    sender =
        CompletableFuture.runAsync(
            this::sendAll, work -> Daemons.named("requests").newThread(work).start());
  }

  public Timeline timeline() {
    return timeline;
  }

  /** Sets the port to which a client turns when it has lost its connection. */
  public void reconnectTo(int port) {
    this.port = port;
  }

  /** Stops, waits for what is in flight, and throws if any reply had a wrong byte. */
  @Override
  public void close() {
    stopNanos = System.nanoTime();
    long deadline = stopNanos + SILENCE_LIMIT.toNanos();
    while ((!sender.isDone() || inFlight.get() > 0) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(1_000_000);
    }
    for (int i = 0; i < CONNECTIONS; i++) {
      OpenConnection connection = connections.get(i);
      if (connection != null) {
        connection.close();
      }
    }
    if (!sender.isDone()) {
      throw new BadReplyException("no request was taken for " + SILENCE_LIMIT.toSeconds() + " s");
    }
    sender.join();
    BadReplyException failure = wrong;
    if (failure != null) {
      throw failure;
    }
  }

  private void sendAll() {
    for (int number = 0; number < timeline.capacity(); number++) {
      long due = timeline.dueNanos(number);
      // A sender that is behind still sends all that was due before the stop.
      if (due - stopNanos > 0) {
        return;
      }
      while (due - System.nanoTime() > 0) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      sendNumbered(number);
      for (Integer item = missed.poll(); item != null; item = missed.poll()) {
        Request refill = new Request(1);
        refill.write(item);
        send(refill, outcome -> {});
      }
    }
  }

  private void sendNumbered(int number) {
    Request request = new Request(1);
    if (number % WRITE_EVERY == 0) {
      request.write(random.nextInt(items));
    } else {
      request.read(++reads % MISS_EVERY == 0 ? items + reads / MISS_EVERY : random.nextInt(items));
    }
    timeline.sent(number);
    send(
        request,
        outcome -> {
          timeline.ended(number, outcome);
          if (outcome == Outcome.MISS) {
            missed.add(request.items[0]);
          }
        });
  }

  private void send(Request request, Consumer<Outcome> whenEnded) {
    turn = (turn + 1) % CONNECTIONS;
    OpenConnection connection = connections.get(turn);
    try {
      if (connection == null || !connection.isOpen()) {
        connection = new OpenConnection(port, codec, data.valueBytes(), reply -> wrong = reply);
        connections.set(turn, connection);
      }
    } catch (IOException refused) {
      whenEnded.accept(Outcome.FAILED);
      return;
    }
    inFlight.incrementAndGet();
    connection.send(
        request,
        outcome -> {
          whenEnded.accept(outcome);
          inFlight.decrementAndGet();
        });
  }
}
