package dev.ringway.messaging.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.ringway.messaging.spi.Backlog;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.BrokerUrl;
import dev.ringway.messaging.spi.Delivery;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.HeldDeliveries;
import dev.ringway.messaging.spi.Receiver;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** A broker whose every send waits for the test to decide it. */
final class FakeBroker implements Broker {
  @SuppressWarnings("ArrayRecordComponent")
  record Send(Destination to, byte[] message, CompletableFuture<Void> outcome) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Delivered(byte[] bytes, int count, AtomicBoolean acknowledged) implements Delivery {
    static Delivered of(String key, String value) {
      return of(new Envelope(value, key, 0, null, value.getBytes(UTF_8)).encode());
    }

    static Delivered of(byte[] bytes) {
      return new Delivered(bytes, 1, new AtomicBoolean());
    }

    @Override
    public void acknowledge() {
      acknowledged.set(true);
    }
  }

  final BlockingQueue<Send> sends = new LinkedBlockingQueue<>();
  final BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
  final List<byte[]> store = new CopyOnWriteArrayList<>();
  final List<Destination> created = new CopyOnWriteArrayList<>();
  final AtomicBoolean closed = new AtomicBoolean();

  /** A receiver opens once this is complete. */
  volatile CompletableFuture<Void> reachable = CompletableFuture.completedFuture(null);

  Engine engine(Duration timeout, int maxPendingBytes, boolean blocks) {
    BrokerUrl url = BrokerUrl.parse("fake://ann:secret@broker");
    return new Engine(
        new Settings(url, timeout, Duration.ofMillis(100), 1000, maxPendingBytes, blocks), this);
  }

  @Override
  public void create(Destination destination) {
    created.add(destination);
  }

  @Override
  public CompletableFuture<Void> send(Destination to, String key, byte[] message, long deadline) {
    Send send = new Send(to, message, new CompletableFuture<>());
    sends.add(send);
    return send.outcome();
  }

  @Override
  public Receiver receive(Destination source, HeldDeliveries held) {
    reachable.join();
    return new Receiver() {
      @Override
      public List<Delivery> poll(int max, Duration wait) {
        try {
          Delivery next = max == 0 ? null : deliveries.poll(wait.toNanos(), NANOSECONDS);
          return next == null ? List.of() : List.of(next);
        } catch (InterruptedException interrupted) {
          throw new IllegalStateException(interrupted);
        }
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void browse(Destination name, Predicate<byte[]> visitor) {
    boolean unused = store.stream().allMatch(visitor);
  }

  @Override
  public void remove(Destination name, Predicate<byte[]> which) {
    store.removeIf(which);
  }

  @Override
  public Backlog backlog(Destination destination) {
    return Backlog.EMPTY;
  }

  @Override
  public List<Destination> sources() {
    return List.of();
  }

  @Override
  public void close() {
    closed.set(true);
  }
}
