package dev.ringway.messaging.jms;

import dev.ringway.messaging.MessagingException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Takes some messages out of a store, which can only be received from the front.
 *
 * <p>Those that it passes over stay in memory, here and in the broker, until it ends. If they would
 * be too many, it moves each message that stays to the end instead, which also keeps their order.
 */
final class Removal {
  private static final long MAX_HELD_BYTES = 8 << 20;
  private static final int BYTES_BESIDE_BODY = 1024;
  private static final int BATCH = 100;

  /** How long a message that a browser has seen may fail to come, before it counts as taken. */
  private static final Duration QUIET = Duration.ofSeconds(2);

  private final Predicate<byte[]> which;
  private long messages;
  private long matches;
  private long otherBytes;
  private long bytesBeforeLastMatch;

  Removal(Predicate<byte[]> which) {
    this.which = which;
  }

  /** Call it for each message of the store, oldest first. */
  void survey(byte[] message) {
    messages++;
    if (which.test(message)) {
      matches++;
      bytesBeforeLastMatch = otherBytes;
    } else {
      otherBytes += message.length + BYTES_BESIDE_BODY;
    }
  }

  boolean hasMatches() {
    return matches > 0;
  }

  /** A message that moves is acknowledged only once {@code append} has stored its copy. */
  void run(Inflow inflow, Function<byte[], CompletableFuture<Void>> append) throws JMSException {
    boolean movesOthers = bytesBeforeLastMatch > MAX_HELD_BYTES;
    long left = movesOthers ? messages : matches;
    while (left > 0) {
      List<Message> received =
          inflow.receive(movesOthers ? (int) Math.min(BATCH, left) : BATCH, QUIET);
      if (received.isEmpty()) {
        return;
      }
      List<Message> done = new ArrayList<>();
      List<CompletableFuture<Void>> copies = new ArrayList<>();
      for (Message message : received) {
        byte[] bytes = Jms.bytes(message);
        if (which.test(bytes)) {
          done.add(message);
        } else if (movesOthers) {
          copies.add(append.apply(bytes));
          done.add(message);
        }
      }
      copies.forEach(Removal::await);
      if (!done.isEmpty()) {
        inflow.acknowledge(done);
      }
      left -= done.size();
    }
  }

  private static void await(CompletableFuture<Void> copy) {
    try {
      copy.join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof MessagingException known ? known : failure;
    }
  }
}
