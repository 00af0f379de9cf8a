package dev.ringway.messaging.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.ShutdownSignalException;
import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Delivery;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * A subscription to one partition, on a channel of its own.
 *
 * <ul>
 *   <li>It ends by closing the channel, which returns its messages before the next consumer starts.
 *       Cancelling would start that one first.
 *   <li>The broker closes a channel whose message has gone unacknowledged for too long. Then it
 *       subscribes again, and recognises the messages that the engine still has, so that a slow
 *       handler or a long series of retries is not started over.
 * </ul>
 *
 * <p>The client's threads call {@link #arrive}, handlers acknowledge, and the polling thread does
 * the rest.
 */
final class PartitionConsumer {
  /**
   * The same for every consumer, and not a setting: a successor that took fewer than were returned
   * would put them behind the others when it returned them in turn.
   */
  static final int PREFETCH = 500;

  private static final long NO_TAG = 0;

  private final Link link;
  private final String queue;
  private final Arrivals arrivals;
  private final Queue<Pushed> acknowledged = new ConcurrentLinkedQueue<>();
  private final NavigableMap<Long, Pushed> unacknowledged = new TreeMap<>();
  private final Map<ByteBuffer, Pushed> expectedAgain = new HashMap<>();
  private volatile @Nullable Channel channel;
  private volatile @Nullable String failure;
  private int timeouts;
  private boolean leaving;
  private boolean hasAcknowledged;

  PartitionConsumer(Link link, String queue, Arrivals arrivals) {
    this.link = link;
    this.queue = queue;
    this.arrivals = arrivals;
    link.open(this::subscribe);
  }

  private String subscribe(Channel opened) throws IOException {
    channel = opened;
    opened.basicQos(PREFETCH);
    return opened.basicConsume(
        queue,
        (consumer, message) -> arrive(opened, message),
        consumer -> failure = queue + " was deleted");
  }

  private synchronized void arrive(Channel from, com.rabbitmq.client.Delivery message) {
    if (!from.equals(channel) || failure != null) {
      return;
    }
    long tag = message.getEnvelope().getDeliveryTag();
    Pushed known = recognise(message);
    Pushed pushed = known != null ? known : new Pushed(message.getProperties());
    pushed.tag = tag;
    unacknowledged.put(tag, pushed);
    if (pushed.done) {
      acknowledged.add(pushed);
    } else if (known == null && !leaving) {
      try {
        arrivals.add(this, message.getBody(), pushed::with);
      } catch (IOException e) {
        failure = "cannot hold the messages of %s in a temporary file: %s".formatted(queue, e);
      }
    }
  }

  private @Nullable Pushed recognise(com.rabbitmq.client.Delivery message) {
    if (!message.getEnvelope().isRedeliver()) {
      expectedAgain.clear();
    }
    return expectedAgain.isEmpty()
        ? null
        : expectedAgain.remove(ByteBuffer.wrap(message.getBody()));
  }

  /** Sends the acknowledgements, and throws if the subscription is lost for good. */
  void maintain() throws IOException {
    if (failure != null) {
      throw new MessagingException(failure);
    }
    try {
      flush();
    } catch (ShutdownSignalException closed) {
      // The check below tells why.
    }
    ShutdownSignalException cause = Objects.requireNonNull(channel).getCloseReason();
    if (Refusal.is(AMQP.PRECONDITION_FAILED, cause)) {
      expectAgain();
      link.open(this::subscribe);
    } else if (cause != null) {
      throw link.explain(cause);
    }
  }

  private synchronized void expectAgain() throws IOException {
    channel = null;
    timeouts++;
    arrivals.discard(this);
    for (Pushed each : unacknowledged.values()) {
      each.tag = NO_TAG;
      if (each.bytes != null) {
        expectedAgain.put(ByteBuffer.wrap(each.bytes), each);
      }
    }
    unacknowledged.clear();
  }

  private void flush() throws IOException {
    Channel open = channel;
    if (open == null || !open.isOpen() || acknowledged.isEmpty()) {
      return;
    }
    hasAcknowledged = true;
    long allUpTo = NO_TAG;
    List<Long> singles = new ArrayList<>();
    synchronized (this) {
      List<Long> tags = takeAcknowledged();
      long firstOpen = unacknowledged.isEmpty() ? Long.MAX_VALUE : unacknowledged.firstKey();
      for (Long tag : tags) {
        if (tag < firstOpen) {
          allUpTo = Math.max(allUpTo, tag);
        } else {
          singles.add(tag);
        }
      }
    }
    if (allUpTo != NO_TAG) {
      open.basicAck(allUpTo, true);
    }
    for (long tag : singles) {
      open.basicAck(tag, false);
    }
  }

  private List<Long> takeAcknowledged() {
    List<Long> tags = new ArrayList<>();
    for (Pushed each = acknowledged.poll(); each != null; each = acknowledged.poll()) {
      each.done = true;
      if (unacknowledged.remove(each.tag) != null) {
        tags.add(each.tag);
      }
    }
    return tags;
  }

  boolean owns(Delivery delivery) {
    return delivery instanceof Pushed pushed && pushed.consumer() == this;
  }

  /** Offers the engine no more messages. */
  synchronized void beginLeaving() throws IOException {
    leaving = true;
    arrivals.discard(this);
  }

  synchronized boolean isLeaving() {
    return leaving;
  }

  synchronized int unacknowledged() {
    return unacknowledged.size();
  }

  synchronized long oldestMillis() {
    return unacknowledged.isEmpty()
        ? Notice.NO_MESSAGE
        : unacknowledged.firstEntry().getValue().sentMillis;
  }

  void close() {
    try {
      beginLeaving();
      flush();
      awaitAcknowledgements();
    } catch (IOException | ShutdownSignalException lost) {
      // The broker delivers them again.
    }
    Channel open = channel;
    if (open != null) {
      Link.close(open);
    }
  }

  /**
   * A channel holds acknowledgements back while its queue lags, and drops them when it closes. A
   * subscription goes through the queue's log behind them. This one only ever waits in line.
   */
  private void awaitAcknowledgements() throws IOException {
    Channel open = channel;
    if (open != null && hasAcknowledged && failure == null) {
      open.basicCancel(open.basicConsume(queue, new DefaultConsumer(open)));
    }
  }

  private final class Pushed implements Delivery {
    private final int count;
    private final long sentMillis;
    private byte @Nullable [] bytes;
    private long tag;
    private boolean done;

    Pushed(AMQP.BasicProperties properties) {
      Map<String, Object> headers = Objects.requireNonNullElse(properties.getHeaders(), Map.of());
      int returns = headers.get("x-delivery-count") instanceof Number n ? n.intValue() : 0;
      count = Math.max(0, returns - timeouts) + 1;
      Date sent = properties.getTimestamp();
      sentMillis = sent == null ? Notice.NO_MESSAGE : sent.toInstant().toEpochMilli();
    }

    Delivery with(byte[] body) {
      bytes = body;
      return this;
    }

    PartitionConsumer consumer() {
      return PartitionConsumer.this;
    }

    @Override
    public byte[] bytes() {
      return Objects.requireNonNull(bytes);
    }

    @Override
    public int count() {
      return count;
    }

    @Override
    public void acknowledge() {
      acknowledged.add(this);
    }
  }
}
