package dev.ringway.brokers;

import static java.nio.file.StandardOpenOption.APPEND;

import com.zaxxer.hikari.HikariDataSource;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.BatchHandler;
import dev.ringway.messaging.ConsumerBuilder;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.jdbc.Inbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * An application that {@link CrashTest} kills: a producer, a consumer or both.
 *
 * <p>A producer sends waves of one message for each of its keys. Once a whole wave is acknowledged
 * it adds a byte to its file and never sends that wave again, so a lost message stays missing.
 */
final class CrashWorker {
  static final int KEYS = 50;
  static final String NONE = "-";

  /** The size of this file is the number of waves that each producer may send. */
  static final String ALLOWED = "allowed";

  private CrashWorker() {}

  /** Takes a port to show readiness on, the broker, the queue, a database and a producer's file. */
  public static void main(String[] args) throws Exception {
    MessageQueue<String> queue = Messaging.connect(args[1]).queue(args[2], Codecs.text());
    if (!args[3].equals(NONE)) {
      consume(queue, args[3]);
    }
    try (var ready =
        new ServerSocket(Integer.parseInt(args[0]), 1, InetAddress.getLoopbackAddress())) {
      if (!args[4].equals(NONE)) {
        produce(queue, Path.of(args[4]));
      }
      Thread.currentThread().join();
    }
  }

  private static void consume(MessageQueue<String> queue, String databaseUrl) throws SQLException {
    HikariDataSource database = new HikariDataSource();
    database.setJdbcUrl(databaseUrl);
    database.setMaximumPoolSize(3);
    BatchHandler<String> handler = Inbox.open(database).onceEach(CrashWorker::insert);
    ConsumerBuilder<String> consumer = queue.consumer().concurrency(2);
    Waits.awaitSlowly()
        .ignoreException(MessagingException.class)
        .until(() -> consumer.startBatches(50, Duration.ofMillis(5), handler) != null);
  }

  private static void insert(Connection transaction, List<Message<String>> batch)
      throws SQLException {
    String sql = "insert into effects (key, wave) values (?, ?)";
    try (PreparedStatement insert = transaction.prepareStatement(sql)) {
      for (Message<String> message : batch) {
        insert.setString(1, message.key());
        insert.setLong(2, Long.parseLong(message.value()));
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private static void produce(MessageQueue<String> queue, Path acknowledged) throws IOException {
    List<String> keys =
        IntStream.range(0, KEYS).mapToObj(key -> acknowledged.getFileName() + "-" + key).toList();
    for (long next = Files.size(acknowledged); ; next++) {
      long wave = next;
      if (wave >= Files.size(acknowledged.resolveSibling(ALLOWED))) {
        Waits.await()
            .forever()
            .until(() -> wave < Files.size(acknowledged.resolveSibling(ALLOWED)));
      }
      List<String> unsent = keys;
      while (!unsent.isEmpty()) {
        unsent = send(queue, unsent, wave);
      }
      Files.write(acknowledged, new byte[1], APPEND);
    }
  }

  /** Returns the keys whose send failed. */
  private static List<String> send(MessageQueue<String> queue, List<String> keys, long wave) {
    Map<String, CompletableFuture<String>> sends = new HashMap<>();
    for (String key : keys) {
      sends.put(key, queue.message("" + wave).key(key).id(key + "-" + wave).send());
    }
    return keys.stream()
        .filter(key -> sends.get(key).handle((id, failure) -> failure != null).join())
        .toList();
  }
}
