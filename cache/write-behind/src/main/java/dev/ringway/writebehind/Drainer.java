package dev.ringway.writebehind;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.BatchHandler;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.messaging.RetryPolicy;
import dev.ringway.messaging.jdbc.KeyVersions;
import dev.ringway.messaging.jdbc.TransactionalHandler;
import dev.ringway.writebehind.Command.Write;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stores a batch of writes in one transaction.
 *
 * <p>A dead letter lets later barriers pass, after which loads give the old row. So only a write
 * that is itself at fault becomes one. While the database is, writes are retried without end.
 */
record Drainer<K, V>(
    String name,
    Codec<K> keys,
    Codec<V> values,
    KeyVersions versions,
    TransactionalHandler<Map<K, @Nullable V>> writer,
    Reconciler reconciler,
    ClockRepair repair,
    AtomicBoolean isFailing,
    int attempts,
    Clock clock)
    implements BatchHandler<Command> {

  static final RetryPolicy WITHOUT_END =
      new RetryPolicy(Integer.MAX_VALUE, Duration.ofMillis(100), Duration.ofSeconds(10));

  /** An older write is refused, since its key's version may have been forgotten. */
  private static final Duration OLDEST_WRITE = Duration.ofDays(30);

  static final Duration VERSION_RETENTION = OLDEST_WRITE.plusDays(1);

  /** The classes of SQL states for bad data and for a broken constraint. */
  private static final String FAULT_OF_THE_ROW = "2[23]...";

  private static final int MAX_CAUSES = 20;
  private static final Logger LOG = LoggerFactory.getLogger(Drainer.class);

  @Override
  public void handle(List<Message<Command>> batch) throws Exception {
    List<Command> commands = batch.stream().map(Message::value).toList();
    List<Write> writes =
        commands.stream().filter(Write.class::isInstance).map(Write.class::cast).toList();
    Map<Key, Write> latest = new LinkedHashMap<>();
    for (Write write : writes) {
      latest.merge(write.key(), write, (one, two) -> one.version() > two.version() ? one : two);
    }
    Set<String> stored = new HashSet<>();
    try {
      stored.addAll(store(latest.values()));
      Predicate<Write> isStored =
          it -> it.equals(latest.get(it.key())) && stored.contains(it.key().digest());
      for (ClockRepair.Raised raised : repair.among(writes, isStored)) {
        latest.put(raised.sent().key(), raised.sent());
        stored.addAll(store(List.of(raised.toStore())));
      }
    } catch (Exception failure) {
      if (batch.size() == 1 && isHopeless(failure, batch.get(0).attempt())) {
        reconciler.reconcile(commands, latest.values(), Set.of());
        throw new PermanentFailureException(failure.toString(), failure);
      }
      warnOnce(failure);
      throw failure;
    }
    reconciler.reconcile(commands, latest.values(), stored);
  }

  /** Returns the digests of the keys whose writes were not out of date. */
  private Set<String> store(Collection<Write> writes) throws Exception {
    if (writes.isEmpty()) {
      return Set.of();
    }
    long oldest = Ledger.versionAt(clock.instant().minus(OLDEST_WRITE));
    Map<String, Long> given = new HashMap<>();
    for (Write write : writes) {
      if (write.version() < oldest) {
        throw new PermanentFailureException(
            "the write is more than 30 days old, so it may have been replaced; write the value anew");
      }
      given.put(write.key().digest(), write.version());
    }
    Set<String> stored = new HashSet<>();
    versions.advance(
        name,
        given,
        (transaction, newer) -> {
          stored.addAll(newer);
          writer.handle(
              transaction, decode(writes.stream().filter(it -> newer.contains(it.key().digest()))));
        });
    isFailing.set(false);
    return stored;
  }

  /** Puts go on succeeding, so nothing else tells that the database gets none of them. */
  private void warnOnce(Exception failure) {
    if (isFaultOfTheDatabase(failure) && !isFailing.getAndSet(true)) {
      // Further lines quote the row.
      String cause = failure.toString().split("\\p{Cc}", 2)[0];
      LOG.warn("The writes of cache '{}' wait, and are tried without end: {}", name, cause);
    }
  }

  private Map<K, @Nullable V> decode(Stream<Write> writes) {
    Map<K, @Nullable V> changes = new LinkedHashMap<>();
    try {
      writes.forEach(
          write -> {
            byte[] value = write.value();
            changes.put(
                keys.decode(write.key().bytes()), value == null ? null : values.decode(value));
          });
    } catch (RuntimeException undecodable) {
      throw new PermanentFailureException("cannot decode the write: " + undecodable, undecodable);
    }
    return changes;
  }

  private boolean isHopeless(Exception failure, int attempt) {
    return failure instanceof PermanentFailureException
        || (attempt >= attempts && !isFaultOfTheDatabase(failure));
  }

  private static boolean isFaultOfTheDatabase(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .filter(SQLException.class::isInstance)
        .map(cause -> String.valueOf(((SQLException) cause).getSQLState()))
        .findFirst()
        .filter(state -> !state.matches(FAULT_OF_THE_ROW))
        .isPresent();
  }
}
