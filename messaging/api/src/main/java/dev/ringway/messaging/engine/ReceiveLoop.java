package dev.ringway.messaging.engine;

import dev.ringway.messaging.RetryPolicy;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.Delivery;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.HeldDeliveries;
import dev.ringway.messaging.spi.Receiver;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that owns a receiver: it polls, and opens another when the connection is lost. */
final class ReceiveLoop {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final RetryPolicy RECONNECT =
      new RetryPolicy(Integer.MAX_VALUE, Duration.ofMillis(50), Duration.ofSeconds(2));
  private static final Logger LOG = LoggerFactory.getLogger(ReceiveLoop.class);

  /** Where the deliveries go. */
  interface Sink extends HeldDeliveries {
    /** Returns how many deliveries it wants, which is zero if the wait ran out. */
    int awaitRoom(Duration wait);

    void accept(List<Delivery> deliveries);

    /** Whether nothing more will be acknowledged, so that the receiver may close. */
    boolean isFinished();
  }

  private final Broker broker;
  private final Destination source;
  private final Sink sink;
  private final Thread thread;
  private volatile CompletableFuture<Void> connected = new CompletableFuture<>();
  private int failures;

  ReceiveLoop(Broker broker, Destination source, Sink sink) {
    this.broker = broker;
    this.source = source;
    this.sink = sink;
    thread = Threads.daemon("receive-" + source, this::run);
  }

  void start(boolean daemon) {
    thread.setDaemon(daemon);
    thread.start();
  }

  /** Returns the outcome of the present attempt to connect, or else of the next. */
  CompletableFuture<Void> connected() {
    return connected;
  }

  void join(Duration limit) throws InterruptedException {
    long end = System.nanoTime() + limit.toNanos();
    while (thread.isAlive() && end - System.nanoTime() > 0) {
      thread.join(POLL.toMillis());
      if (sink.isFinished() && !connected.isDone()) {
        // An attempt to connect could take the whole timeout, and has no purpose now.
        thread.interrupt();
      }
    }
  }

  private void run() {
    while (!sink.isFinished()) {
      try {
        receive();
      } catch (RuntimeException | Error failure) {
        CompletableFuture<Void> attempt = connected;
        connected = new CompletableFuture<>();
        attempt.completeExceptionally(failure);
        if (++failures == 1 && !sink.isFinished()) {
          LOG.warn(
              "Cannot receive from {}, and will keep trying: {}", source, Causes.summary(failure));
        }
        pause(RECONNECT.delayAfter(failures));
      }
    }
    connected.completeExceptionally(Engine.closed());
  }

  private void receive() {
    if (source.kind() != Destination.Kind.REPLIES) {
      broker.create(source);
    }
    try (Receiver receiver = broker.receive(source, sink)) {
      connected.complete(null);
      try {
        while (!sink.isFinished()) {
          int room = sink.awaitRoom(POLL);
          sink.accept(receiver.poll(room, room == 0 ? Duration.ZERO : POLL));
          if (failures > 0) {
            LOG.info("Receiving from {} again", source);
            failures = 0;
          }
        }
      } finally {
        sink.revoke(delivery -> true);
      }
    }
  }

  private void pause(Duration pause) {
    long end = System.nanoTime() + pause.toNanos();
    while (!sink.isFinished() && end - System.nanoTime() > 0) {
      LockSupport.parkNanos(POLL.toNanos());
    }
  }
}
