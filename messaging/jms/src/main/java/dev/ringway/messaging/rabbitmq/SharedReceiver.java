package dev.ringway.messaging.rabbitmq;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.ringway.messaging.spi.Delivery;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.HeldDeliveries;
import dev.ringway.messaging.spi.Receiver;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One member's share of a source's partitions. It gives a partition up only once that partition's
 * running handlers have ended, so a key never runs in two places.
 */
final class SharedReceiver implements Receiver {
  /** Acknowledgements gather for this long, since each costs the broker a write. */
  private static final Duration ACK_INTERVAL = Duration.ofMillis(10);

  private static final Duration REBALANCE_INTERVAL = Duration.ofMillis(100);

  /** A newcomer listens this long before it takes a share, if others are there. */
  private static final Duration INTRODUCTION = Duration.ofMillis(200);

  /** Of one try, during which no handler starts. */
  private static final Duration HANDOVER_PATIENCE = Duration.ofMillis(20);

  private final Link link;
  private final Notices notices;
  private final Destination source;
  private final HeldDeliveries held;
  private final List<String> queues;
  private final Members members = new Members();
  private final Arrivals arrivals = new Arrivals();
  private final Map<Integer, PartitionConsumer> partitions = new ConcurrentHashMap<>();
  private final Channel listening;
  private long nextAck = System.nanoTime();
  private long nextHeartbeat = nextAck;
  private long nextRebalance = nextAck;
  private volatile boolean closed;

  SharedReceiver(
      Link link, Topology topology, Notices notices, Destination source, HeldDeliveries held) {
    this.link = link;
    this.notices = notices;
    this.source = source;
    this.held = held;
    this.queues = topology.queuesOf(source);
    this.listening = link.open(this::join);
  }

  private Channel join(Channel channel) throws IOException {
    Notices.listen(channel, source, bytes -> Notice.decode(bytes).ifPresent(this::hear));
    if (channel.consumerCount(queues.get(0)) > 0) {
      nextRebalance = System.nanoTime() + INTRODUCTION.toNanos();
    }
    return channel;
  }

  private void hear(Notice notice) {
    if (members.hear(notice)) {
      announce();
    }
  }

  @Override
  public List<Delivery> poll(int max, Duration wait) {
    try {
      maintain();
      boolean busy = partitions.values().stream().anyMatch(each -> each.unacknowledged() > 0);
      Duration limit = busy ? ACK_INTERVAL : REBALANCE_INTERVAL;
      return arrivals.take(max, wait.compareTo(limit) < 0 ? wait : limit);
    } catch (IOException | ShutdownSignalException e) {
      throw link.explain(e);
    }
  }

  private void maintain() throws IOException {
    if (!listening.isOpen()) {
      throw link.explain(listening.getCloseReason());
    }
    long now = System.nanoTime();
    if (now - nextAck >= 0) {
      nextAck = now + ACK_INTERVAL.toNanos();
      for (PartitionConsumer partition : partitions.values()) {
        partition.maintain();
      }
    }
    if (now - nextHeartbeat >= 0) {
      nextHeartbeat = now + Members.HEARTBEAT.toNanos();
      announce();
    }
    if (now - nextRebalance >= 0) {
      rebalance(members.ownShare(queues.size()));
      nextRebalance = System.nanoTime() + REBALANCE_INTERVAL.toNanos();
    }
  }

  private void rebalance(Set<Integer> share) throws IOException {
    for (var partition : partitions.entrySet()) {
      if (!share.contains(partition.getKey())) {
        partition.getValue().beginLeaving();
      }
    }
    List<PartitionConsumer> leaving =
        partitions.values().stream().filter(PartitionConsumer::isLeaving).toList();
    if (!leaving.isEmpty()
        && held.release(
            delivery -> leaving.stream().anyMatch(each -> each.owns(delivery)),
            HANDOVER_PATIENCE)) {
      leaving.forEach(PartitionConsumer::close);
      partitions.values().removeAll(leaving);
    }
    for (int index : share) {
      if (!partitions.containsKey(index)) {
        partitions.put(index, new PartitionConsumer(link, queues.get(index), arrivals));
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The next heartbeat makes up for a lost one.
  private synchronized void announce() {
    List<PartitionConsumer> own = List.copyOf(partitions.values());
    Notice notice =
        new Notice(
            closed ? Notice.Kind.GONE : Notice.Kind.HERE,
            members.self(),
            own.size(),
            own.stream().mapToInt(PartitionConsumer::unacknowledged).sum(),
            own.stream()
                .mapToLong(PartitionConsumer::oldestMillis)
                .min()
                .orElse(Notice.NO_MESSAGE));
    long deadline = System.nanoTime() + Members.HEARTBEAT.toNanos();
    notices.send(Notices.addressOf(source), notice.encode(), deadline);
  }

  @Override
  public void close() {
    closed = true;
    announce();
    partitions.values().forEach(PartitionConsumer::close);
    Link.close(listening);
  }
}
