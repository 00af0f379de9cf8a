package dev.ringway.messaging.engine;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.MessageTooLargeException;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingAdmin;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.MessagingStats;
import dev.ringway.messaging.Topic;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.Destination;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** The one implementation of {@link Messaging}: what its queues, topics and consumers share. */
public final class Engine implements Messaging {
  final Settings settings;
  final Broker broker;
  final Threads threads = new Threads();
  final Sends sends;
  final Requests requests;
  final Lock oneSuspectAtATime = new ReentrantLock(/* fair= */ true);

  private final Map<String, Counters> counters = new ConcurrentHashMap<>();
  private final Set<RunningConsumer> consumers = new HashSet<>();
  private final CountDownLatch shutDown = new CountDownLatch(1);
  private boolean closing;

  public Engine(Settings settings) {
    this(settings, Brokers.open(settings.url(), settings.timeout()));
  }

  Engine(Settings settings, Broker broker) {
    this.settings = settings;
    this.broker = broker;
    sends = new Sends(broker, settings, threads);
    requests = new Requests(broker, settings, threads);
  }

  @Override
  public <T> MessageQueue<T> queue(String name, Codec<T> codec) {
    return new TypedQueue<>(this, name, codec);
  }

  @Override
  public <T> Topic<T> topic(String name, Codec<T> codec) {
    Destination topic = Destination.topic(Checks.name(name));
    return new TypedTopic<>(this, topic, codec, counters(topic));
  }

  @Override
  public MessagingAdmin admin() {
    return new Admin(this);
  }

  @Override
  public List<MessagingStats> stats() {
    return new TreeMap<>(counters)
        .entrySet().stream().map(entry -> entry.getValue().read(entry.getKey())).toList();
  }

  @Override
  public void close() {
    List<RunningConsumer> running;
    boolean first;
    synchronized (this) {
      first = !closing;
      closing = true;
      running = List.copyOf(consumers);
    }
    running.forEach(RunningConsumer::stop);
    // A handler cannot wait for itself, and needs the broker until it is acknowledged.
    boolean inHandler = running.stream().anyMatch(RunningConsumer::ownsThisThread);
    if (first && inHandler) {
      Thread closer = Threads.daemon("close", () -> shutDown(running));
      closer.setDaemon(false);
      closer.start();
    } else if (first) {
      shutDown(running);
    } else if (!inHandler) {
      awaitShutDown();
    }
  }

  private void awaitShutDown() {
    try {
      shutDown.await();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void shutDown(List<RunningConsumer> running) {
    running.forEach(RunningConsumer::close);
    try {
      try {
        sends.close();
      } finally {
        requests.close();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } finally {
      try (threads) {
        broker.close();
      } finally {
        shutDown.countDown();
      }
    }
  }

  @Override
  public String toString() {
    return settings.url().toString();
  }

  Counters counters(Destination destination) {
    return counters.computeIfAbsent(destination.toString(), name -> new Counters());
  }

  byte[] checkSize(byte[] value) {
    if (value.length > settings.maxMessageBytes()) {
      throw new MessageTooLargeException(
          "the value has %s bytes, and the limit is %s; send less, or raise maxMessageBytes"
              .formatted(value.length, settings.maxMessageBytes()));
    }
    return value;
  }

  synchronized void checkOpen() {
    if (closing) {
      throw closed();
    }
  }

  synchronized void register(RunningConsumer consumer) {
    checkOpen();
    consumers.add(consumer);
  }

  synchronized void unregister(RunningConsumer consumer) {
    consumers.remove(consumer);
  }

  static MessagingException closed() {
    return new MessagingException("the connection to the broker was closed");
  }
}
