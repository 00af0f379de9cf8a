package dev.ringway.messaging.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.GetResponse;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Destination;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Lists on top of queues. AMQP cannot browse, so a pass takes messages and gives them back. That
 * hides them meanwhile, so passes take turns: each is the exclusive consumer of an empty queue.
 */
final class Stores {
  private enum Step {
    KEEP,
    REMOVE,
    STOP
  }

  private static final Duration LOCK_PAUSE = Duration.ofMillis(50);

  private final Link link;
  private final Duration timeout;

  Stores(Link link, Duration timeout) {
    this.link = link;
    this.timeout = timeout;
  }

  int count(Destination store) {
    return link.call(channel -> Topology.inspect(channel, store.qualifiedName()))
        .map(AMQP.Queue.DeclareOk::getMessageCount)
        .orElse(0);
  }

  void browse(Destination store, Predicate<byte[]> visitor) {
    pass(store, message -> visitor.test(message) ? Step.KEEP : Step.STOP);
  }

  void remove(Destination store, Predicate<byte[]> which) {
    pass(store, message -> which.test(message) ? Step.REMOVE : Step.KEEP);
  }

  private void pass(Destination store, Function<byte[], Step> visitor) {
    String queue = store.qualifiedName();
    long deadline = System.nanoTime() + timeout.toNanos();
    while (!link.call(channel -> tryPass(channel, queue, visitor))) {
      if (System.nanoTime() - deadline >= 0) {
        throw new MessagingException(
            "%s is being read by another process; try again later".formatted(queue));
      }
      Link.pause(LOCK_PAUSE);
    }
  }

  /** Returns false if it is another's turn. */
  private static boolean tryPass(Channel channel, String queue, Function<byte[], Step> visitor)
      throws IOException {
    if (Topology.inspect(channel, queue).isEmpty()) {
      return true;
    }
    if (!tryLock(channel, "ringway.lock." + queue)) {
      return false;
    }
    long left = channel.messageCount(queue);
    for (Step step = Step.KEEP; left > 0 && step != Step.STOP; left--) {
      GetResponse next = channel.basicGet(queue, false);
      step = next == null ? Step.STOP : visitor.apply(next.getBody());
      if (step == Step.REMOVE) {
        channel.basicAck(next.getEnvelope().getDeliveryTag(), false);
      }
    }
    channel.basicRecover();
    // The queue answers this after it has taken them back, and only then may the lock go.
    channel.queueDeclarePassive(queue);
    return true;
  }

  private static boolean tryLock(Channel channel, String lock) throws IOException {
    if (channel
            .queueDeclare(lock, true, false, false, Map.of("x-queue-type", "classic"))
            .getConsumerCount()
        > 0) {
      return false;
    }
    try {
      channel.basicConsume(lock, true, "", false, true, Map.of(), new DefaultConsumer(channel));
      return true;
    } catch (IOException e) {
      if (Refusal.of(e).filter(refusal -> refusal.text().contains("exclusive")).isPresent()) {
        return false;
      }
      throw e;
    }
  }
}
