package dev.ringway.app.queue;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.ringway.edge.queue.RequestQueue;
import dev.ringway.messaging.MessageQueue;
import dev.ringway.messaging.Messaging;
import dev.ringway.messaging.http.QueuedRequest;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends a route's requests to the broker. A ticket is known to its client alone: the message, its
 * result and its dead letter go by the ticket's hash.
 */
final class BrokerRequestQueue implements RequestQueue {
  private static final Logger LOG = LoggerFactory.getLogger(BrokerRequestQueue.class);
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int TICKET_BYTES = 24;

  /** Another ticket most likely belongs to another server of the pool, so one may be down. */
  private static final int TICKETS_TO_TRY = 8;

  private final MessageQueue<QueuedRequest> requests;
  private final Results results;
  private final AtomicBoolean isFailing = new AtomicBoolean();

  BrokerRequestQueue(Messaging messaging, String queue, Results results) {
    requests = messaging.queue(queue, QueuedRequest.CODEC);
    this.results = results;
  }

  @Override
  public CompletionStage<String> submit(Posted posted) {
    QueuedRequest request =
        new QueuedRequest(
            posted.authority(), posted.target(), posted.client(), posted.headers(), posted.body());
    return issueTicket(TICKETS_TO_TRY)
        .thenCompose(ticket -> send(idOf(ticket), request).thenApply(id -> ticket))
        .whenComplete(
            (ticket, failure) -> {
              if (!isFailing.getAndSet(failure != null) && failure != null) {
                Throwable cause = failure.getCause() == null ? failure : failure.getCause();
                LOG.warn("Requests for queue {} get 503: {}", requests.name(), cause.getMessage());
              }
            });
  }

  /** The request is marked as waiting before it is sent, or the mark could replace its result. */
  private CompletableFuture<String> issueTicket(int tries) {
    byte[] random = new byte[TICKET_BYTES];
    RANDOM.nextBytes(random);
    String ticket = Base64.getUrlEncoder().encodeToString(random);
    return results
        .expect(idOf(ticket))
        .thenApply(marked -> ticket)
        .exceptionallyCompose(
            failure -> tries == 1 ? failedFuture(failure) : issueTicket(tries - 1));
  }

  private CompletableFuture<String> send(String id, QueuedRequest request) {
    return requests
        .message(request)
        .id(id)
        .resultTo(results.queue())
        .send()
        .whenComplete(
            (sent, failure) -> {
              if (failure != null) {
                results.forget(id);
              }
            });
  }

  @Override
  public CompletionStage<Progress> progressOf(String ticket) {
    return results.find(idOf(ticket));
  }

  private static String idOf(String ticket) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(ticket.getBytes(US_ASCII));
      return HexFormat.of().formatHex(hash, 0, 16);
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
