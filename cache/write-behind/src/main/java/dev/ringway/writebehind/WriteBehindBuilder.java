package dev.ringway.writebehind;

import dev.ringway.client.CacheBuilder;
import dev.ringway.client.Loader;
import dev.ringway.client.LoadingCache;
import dev.ringway.client.RingwayClient;
import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.ConsumerBuilder;
import dev.ringway.messaging.MessageConsumer;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.jdbc.KeyVersions;
import dev.ringway.messaging.jdbc.TransactionalHandler;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Settings for a {@link WriteBehind}. */
public final class WriteBehindBuilder<K, V> {
  private final RingwayClient client;
  private final String name;
  private final Codec<K> keys;
  private final Codec<V> values;
  private final MessageQueue<Command> queue;
  private final CacheBuilder<Object, V> cache;
  private final ConsumerBuilder<Command> consumer;
  private int batchSize = 500;
  private Duration batchWait = Duration.ofMillis(50);
  private Duration flushTimeout = Duration.ofSeconds(5);
  private int attempts = 10;
  private Clock clock = Clock.systemUTC();

  WriteBehindBuilder(
      RingwayClient client, Messaging messaging, String name, Codec<K> keys, Codec<V> values) {
    this.client = client;
    this.name = name;
    this.keys = keys;
    this.values = values;
    queue = messaging.queue(name + "-writes", Command.CODEC);
    cache = client.cache(name, values);
    consumer = queue.consumer().retry(Drainer.WITHOUT_END);
  }

  /** Changes the cache's settings, but for its writer and {@code keyText}. */
  public WriteBehindBuilder<K, V> cache(Consumer<CacheBuilder<Object, V>> settings) {
    settings.accept(cache);
    return this;
  }

  /** Sets the most writes in a transaction, and how long one waits for more: 500 and 50 ms. */
  public WriteBehindBuilder<K, V> batches(int maxSize, Duration maxWait) {
    batchSize = maxSize;
    batchWait = maxWait;
    return this;
  }

  /** Sets how many transactions this process runs at once; 1 by default. */
  public WriteBehindBuilder<K, V> concurrency(int transactions) {
    consumer.concurrency(transactions);
    return this;
  }

  /** Limits the writes that this process takes from the queue. The default is no limit. */
  public WriteBehindBuilder<K, V> rate(double writesPerSecond) {
    consumer.rate(writesPerSecond);
    return this;
  }

  /** Sets how often a write that is refused is tried before it is a dead letter; 10 by default. */
  public WriteBehindBuilder<K, V> attempts(int attempts) {
    if (attempts < 1) {
      throw new IllegalArgumentException("attempts is %d; use 1 or more".formatted(attempts));
    }
    this.attempts = attempts;
    return this;
  }

  /**
   * Sets how long a load waits for its key's writes to be stored; 5 seconds by default. Keep it
   * below the cache's {@code loadTimeout}.
   */
  public WriteBehindBuilder<K, V> flushTimeout(Duration timeout) {
    if (timeout.toMillis() < 1 || timeout.toDays() >= 1) {
      throw new IllegalArgumentException(
          "flushTimeout is %s; use at least 1 ms and less than a day".formatted(timeout));
    }
    flushTimeout = timeout;
    return this;
  }

  WriteBehindBuilder<K, V> clock(Clock clock) {
    this.clock = clock;
    return this;
  }

  /**
   * Builds the cache, and begins to drain its queue. It creates the table of versions if need be.
   *
   * @param writer stores the last value of each key of a batch, and deletes those with null
   */
  public WriteBehind<K, V> build(
      Loader<K, V> loader, DataSource database, TransactionalHandler<Map<K, @Nullable V>> writer)
      throws SQLException {
    Ledgers ledgers = new Ledgers(client, name, clock);
    Reconciler reconciler = new Reconciler(ledgers, client.cache(name, Codecs.bytes()).build());
    LoadingCache<K, V> built = buildCache(loader, ledgers);
    KeyVersions versions = KeyVersions.open(database, Drainer.VERSION_RETENTION);
    Drainer<K, V> drainer =
        new Drainer<>(
            name,
            keys,
            values,
            versions,
            writer,
            reconciler,
            new ClockRepair(name, ledgers, versions),
            new AtomicBoolean(),
            attempts,
            clock);
    try {
      MessageConsumer draining = consumer.startBatches(batchSize, batchWait, drainer);
      return new WriteBehind<>(
          built,
          () -> {
            draining.close();
            versions.close();
          });
    } catch (RuntimeException failure) {
      versions.close();
      throw failure;
    }
  }

  /** Builds the cache, and leaves its queue to other processes. */
  public WriteBehind<K, V> buildWithoutDrainer(Loader<K, V> loader) {
    return new WriteBehind<>(buildCache(loader, new Ledgers(client, name, clock)), () -> {});
  }

  private LoadingCache<K, V> buildCache(Loader<K, V> loader, Ledgers ledgers) {
    QueueWriter<K, V> writer = new QueueWriter<>(queue, ledgers, keys, values, flushTimeout, clock);
    writer.warmUp();
    return cache.<K>keyText(key -> Key.textOf(keys.encode(key))).<K>writer(writer).build(loader);
  }
}
