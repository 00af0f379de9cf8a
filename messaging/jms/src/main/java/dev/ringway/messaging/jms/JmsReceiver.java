package dev.ringway.messaging.jms;

import dev.ringway.messaging.spi.Delivery;
import dev.ringway.messaging.spi.Destination;
import dev.ringway.messaging.spi.HeldDeliveries;
import dev.ringway.messaging.spi.Receiver;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One consumer of a queue or subscription.
 *
 * <p>The broker ties a message group to the consumer that got its first message, until that one
 * leaves. A consumer that joins would therefore stay idle. So all of them finish what is running,
 * leave, and come back at the same moment, which deals the groups out afresh and keeps their order.
 */
final class JmsReceiver implements Receiver {
  private static final Duration FIRST_PATIENCE = Duration.ofSeconds(1);
  private static final Duration MAX_PATIENCE = Duration.ofSeconds(32);

  /** After a refusal, it works this many times as long as it waited before it tries again. */
  private static final int WORK_PER_WAIT = 5;

  /** One that comes back late finds every group taken, and asks for another deal after this. */
  private static final Duration WAIT_FOR_GROUPS = Duration.ofSeconds(3);

  @SuppressWarnings("ArrayRecordComponent")
  private record JmsDelivery(byte[] bytes, int count, Message message, Acknowledger acknowledger)
      implements Delivery {
    @Override
    public void acknowledge() {
      acknowledger.add(message);
    }
  }

  private record Share(Inflow inflow, Acknowledger acknowledger, Prefetch prefetch) {}

  private final Connector connector;
  private final Connection connection;
  private final Destination source;
  private final HeldDeliveries held;
  private final Peers peers;
  private volatile @Nullable Exception lost;
  private @Nullable Share share;
  private boolean ownsGroups;
  private Duration patience = FIRST_PATIENCE;
  private @Nullable Long nextTryAt;
  private @Nullable Long expectsGroupsBy;

  /** Few, since there may be fewer keys than consumers. */
  private int complaintsLeft = 2;

  JmsReceiver(
      Connector connector,
      Connection connection,
      Destination source,
      HeldDeliveries held,
      Peers peers)
      throws JMSException {
    this.connector = connector;
    this.connection = connection;
    this.source = source;
    this.held = held;
    connection.setExceptionListener(failure -> lost = failure);
    this.peers = peers;
    peers.listenOn(connection, connector.vendor);
    share = join();
    peers.announceJoin();
  }

  @Override
  public List<Delivery> poll(int max, Duration wait) {
    try {
      Exception failure = lost;
      if (failure != null) {
        throw connector.translate(failure);
      }
      followPeers();
      if (share == null) {
        long untilReturn = peers.nanosUntilReturn();
        if (untilReturn > 0) {
          LockSupport.parkNanos(Math.min(untilReturn, wait.toNanos()));
          return List.of();
        }
        share = connector.inTime(this::join);
        expectsGroupsBy = System.nanoTime() + WAIT_FOR_GROUPS.toNanos();
      }
      return max == 0 ? List.of() : receive(share, max, wait);
    } catch (JMSException failure) {
      throw connector.translate(failure);
    }
  }

  private List<Delivery> receive(Share from, int max, Duration wait) throws JMSException {
    long askedAt = System.nanoTime();
    List<Message> messages = from.inflow().receive(max, wait);
    List<Delivery> deliveries = new ArrayList<>(messages.size());
    for (Message message : messages) {
      ownsGroups = ownsGroups || message.getStringProperty(Jms.GROUP) != null;
      int count = from.inflow().deliveryCount(message);
      deliveries.add(new JmsDelivery(Jms.bytes(message), count, message, from.acknowledger()));
    }
    from.prefetch().adjust(deliveries, askedAt, System.nanoTime());
    return deliveries;
  }

  private void complainIfLeftOut() {
    if (expectsGroupsBy != null && System.nanoTime() - expectsGroupsBy >= 0) {
      expectsGroupsBy = null;
      if (!ownsGroups && complaintsLeft > 0) {
        complaintsLeft--;
        peers.announceJoin();
      }
    }
  }

  private void followPeers() {
    complainIfLeftOut();
    boolean due = nextTryAt != null && System.nanoTime() - nextTryAt >= 0;
    if ((peers.someoneJoined() && ownsGroups) || due) {
      nextTryAt = null;
      peers.askToLeave();
    }
    if (!peers.wereAskedToLeave() || share == null || nextTryAt != null) {
      return;
    }
    if (held.release(delivery -> true, patience)) {
      leave();
      patience = FIRST_PATIENCE;
    } else {
      nextTryAt = System.nanoTime() + WORK_PER_WAIT * patience.toNanos();
      patience = patience.compareTo(MAX_PATIENCE) < 0 ? patience.multipliedBy(2) : patience;
    }
  }

  private Share join() throws JMSException {
    Inflow inflow = connector.vendor.consume(connection, source);
    return new Share(
        inflow,
        new Acknowledger(inflow, connector.threads, failure -> lost = failure),
        new Prefetch(inflow::prefetch, System.nanoTime()));
  }

  private void leave() {
    Share left = share;
    share = null;
    ownsGroups = false;
    if (left != null) {
      connector.runInTime(
          () -> {
            left.acknowledger().finish();
            left.inflow().close();
          });
    }
  }

  @Override
  public void close() {
    try {
      if (lost == null) {
        leave();
      }
    } finally {
      connector.disconnect(connection);
    }
  }
}
