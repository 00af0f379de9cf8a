package dev.ringway.messaging.jdbc;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.BatchHandler;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageHandler;
import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.messaging.ReplyingHandler;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;

/**
 * Gives a message one effect on a database, however often it is delivered.
 *
 * <p>The message's source and id are inserted in the transaction that has its effect, so both are
 * committed or neither. A second consumer with the same message waits on that row, and goes on only
 * if the first rolls back. Threads share an inbox.
 */
public final class Inbox implements AutoCloseable {
  public static final Duration DEFAULT_RETENTION = Duration.ofDays(14);

  private static final Schema SCHEMA = new Schema("inbox");
  private static final String RECORD =
      """
      INSERT INTO ringway_inbox (source, message_id)
      SELECT CAST(? AS VARCHAR), CAST(? AS VARCHAR)
      WHERE NOT EXISTS (SELECT 1 FROM ringway_inbox WHERE source = ? AND message_id = ?)
      """;
  private static final String STORE_RESULT =
      "UPDATE ringway_inbox SET result = ? WHERE source = ? AND message_id = ?";
  private static final String READ_RESULT =
      "SELECT result FROM ringway_inbox WHERE source = ? AND message_id = ? AND result IS NOT NULL";

  private record Identity(String source, String id) {
    static Identity of(Message<?> message) {
      return new Identity(message.source(), message.id());
    }
  }

  private final DataSource database;
  private final Repeater pruner;

  private Inbox(DataSource database, Duration retention) {
    this.database = database;
    pruner = Pruner.start(database, "ringway_inbox", "source, message_id", retention);
  }

  /** Creates the table if it is missing. Ids are remembered for {@link #DEFAULT_RETENTION}. */
  public static Inbox open(DataSource database) throws SQLException {
    return open(database, DEFAULT_RETENTION);
  }

  /** A copy that comes later than the retention after the first has an effect again. */
  public static Inbox open(DataSource database, Duration retention) throws SQLException {
    SCHEMA.install(database);
    return new Inbox(database, retention);
  }

  /** Returns the SQL that creates the table, for a migration. */
  public static String schema() {
    return SCHEMA.script();
  }

  /**
   * Returns a handler that runs this one in a transaction, unless the message has had its effect.
   */
  public <T> MessageHandler<T> once(TransactionalHandler<Message<T>> handler) {
    BatchHandler<T> ofOne = onceEach((transaction, one) -> handler.handle(transaction, one.get(0)));
    return message -> ofOne.handle(List.of(message));
  }

  /** Like {@link #once}, with one transaction for the new messages of a batch, if it has any. */
  public <T> BatchHandler<T> onceEach(TransactionalHandler<List<Message<T>>> handler) {
    return batch -> Sql.inTransaction(database, it -> handleIn(it, batch, handler));
  }

  /** Like {@link #once}. The result is stored with the id, and is the answer to every copy. */
  public <T, R> ReplyingHandler<T, R> onceReplying(
      Codec<R> results, TransactionalReplier<T, R> handler) {
    return message -> Sql.inTransaction(database, it -> replyIn(it, message, results, handler));
  }

  /**
   * Does the work of {@link #onceEach} in a transaction that the caller ends.
   *
   * @return whether any message was new
   * @throws IllegalStateException if the connection commits automatically
   */
  public <T> boolean handleIn(
      Connection transaction,
      List<Message<T>> batch,
      TransactionalHandler<List<Message<T>>> handler)
      throws Exception {
    List<Message<T>> fresh = record(transaction, batch);
    if (!fresh.isEmpty()) {
      Sql.handle(transaction, handler, fresh);
    }
    return !fresh.isEmpty();
  }

  /** Does the work of {@link #onceReplying} in a transaction that the caller ends. */
  public <T, R> R replyIn(
      Connection transaction,
      Message<T> message,
      Codec<R> results,
      TransactionalReplier<T, R> handler)
      throws Exception {
    if (record(transaction, List.of(message)).isEmpty()) {
      return results.decode(storedResult(transaction, message));
    }
    R result = handler.handle(transaction, message);
    Sql.update(transaction, STORE_RESULT, results.encode(result), message.source(), message.id());
    return result;
  }

  private static byte[] storedResult(Connection transaction, Message<?> message)
      throws SQLException {
    return Sql.query(
            transaction, READ_RESULT, row -> row.getBytes(1), message.source(), message.id())
        .stream()
        .findAny()
        .orElseThrow(
            () ->
                new PermanentFailureException(
                    "the message has had its effect, from a handler that stored no result"));
  }

  /** Returns the new messages in their order, and each only once. */
  private static <T> List<Message<T>> record(Connection transaction, List<Message<T>> messages)
      throws SQLException {
    Sql.requireTransaction(transaction);
    List<Identity> sorted =
        messages.stream()
            .map(Identity::of)
            .distinct()
            .sorted(Comparator.comparing(Identity::source).thenComparing(Identity::id))
            .toList();
    int[] inserted =
        Sql.insertMissing(
            transaction,
            RECORD,
            sorted.stream().map(it -> List.of(it.source, it.id, it.source, it.id)).toList());
    Set<Identity> fresh = new HashSet<>();
    for (int i = 0; i < inserted.length; i++) {
      if (inserted[i] != 0) {
        fresh.add(sorted.get(i));
      }
    }
    return messages.stream().filter(message -> fresh.remove(Identity.of(message))).toList();
  }

  /** Stops deleting old ids. The data source stays open. */
  @Override
  public void close() {
    pruner.close();
  }
}
