package dev.ringway.messaging.spi;

import dev.ringway.messaging.MessagingException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One broker, shared by threads. It reconnects by itself. Blocking calls throw a {@link
 * dev.ringway.messaging.MessagingException} when they fail or time out.
 */
public interface Broker extends AutoCloseable {
  /**
   * Creates a queue, subscription or store unless it exists. It never drops or expires a message.
   */
  void create(Destination destination);

  /**
   * Sends without blocking, to anything but a subscription, and creates the destination if need be.
   * Sends of one key are stored in the order of the calls. It tries until the deadline and starts
   * nothing after it. One full destination must not hold up the others.
   *
   * @param deadline by {@link System#nanoTime}; the engine fails the caller then in any case
   * @return completes, on any thread, once the broker has the message on disk (replies need not be)
   */
  CompletableFuture<Void> send(
      Destination destination, @Nullable String key, byte[] message, long deadline);

  /**
   * Returns what last kept sends to the destination from succeeding, for the error of a send that
   * times out: a {@link dev.ringway.messaging.BrokerFullException} if it is a lack of room.
   */
  default Optional<MessagingException> sendProblem(Destination destination) {
    return Optional.empty();
  }

  /**
   * Joins the consumers of a queue or subscription that exists, or listens for replies. No reply
   * that is sent after this returns is missed while the connection lasts.
   */
  Receiver receive(Destination source, HeldDeliveries held);

  /**
   * Shows a store's messages, oldest first, until the visitor returns false. None if it is absent.
   */
  void browse(Destination store, Predicate<byte[]> visitor);

  /**
   * Removes the matching messages that a store holds now. The others may move to its end, and a
   * crash may double them but must not lose them.
   */
  void remove(Destination store, Predicate<byte[]> which);

  /** Measures a queue, subscription or store, without creating it. */
  Backlog backlog(Destination destination);

  /** Returns the queues and subscriptions. */
  List<Destination> sources();

  /** Disconnects. The receivers are closed already. */
  @Override
  void close();
}
