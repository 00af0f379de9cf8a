package dev.ringway.replicated;

import java.net.BindException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jgroups.Address;
import org.jgroups.BytesMessage;
import org.jgroups.JChannel;
import org.jgroups.Receiver;
import org.jgroups.View;
import org.jgroups.ViewId;
import org.jgroups.util.MessageBatch;
import org.jgroups.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects a replica to a JGroups channel. */
final class Group implements Receiver, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Group.class);
  private static final String CLUSTER = "ringway";

  private final Settings settings;
  private final TlsSockets sockets;
  private final JChannel channel;
  private final Replica replica;

  private Group(Settings settings, TlsSockets sockets, JChannel channel, Table table) {
    this.settings = settings;
    this.sockets = sockets;
    this.channel = channel;
    Address id = UUID.randomUUID();
    channel.addAddressGenerator(() -> id);
    String address = Addresses.text(settings.address());
    replica =
        new Replica(
            new Self(id, address, settings.maxBytes(), settings.clock(), table), this::outboxOf);
  }

  /** Returns once the member is in a view, and before its table is in step. */
  static Group connect(Settings settings, TlsSockets sockets, Table table) {
    JChannel channel = null;
    try {
      channel = Stack.channel(settings, sockets);
      Group group = new Group(settings, sockets, channel, table);
      channel.setReceiver(group).connect(CLUSTER);
      group.startTicking();
      return group;
    } catch (Exception failure) {
      if (channel != null) {
        channel.close();
      }
      String cause =
          failure instanceof BindException
              ? "its port is taken, or its address is not this machine's; choose another"
              : failure.toString();
      throw new ReplicationException(
          "cannot start the member at %s: %s".formatted(Addresses.text(settings.address()), cause),
          failure);
    }
  }

  Replica replica() {
    return replica;
  }

  JChannel channel() {
    return channel;
  }

  @Override
  public void viewAccepted(View view) {
    LOG.info("The members of the replicated cache are now {}", view.getMembers());
    replica.enter(view);
  }

  @Override
  public void receive(org.jgroups.Message message) {
    deliver(message.getSrc(), List.of(message));
  }

  @Override
  public void receive(MessageBatch batch) {
    deliver(batch.sender(), batch);
  }

  @Override
  public void close() {
    replica.close();
    channel.close();
  }

  /** A sender that has moved on to another view needs nothing more from the one before. */
  private void deliver(Address sender, Iterable<org.jgroups.Message> batch) {
    List<Message> messages = new ArrayList<>();
    ViewId view = null;
    for (org.jgroups.Message each : batch) {
      Wire.Envelope envelope = Wire.decode(each.getArray(), each.getOffset(), each.getLength());
      if (!envelope.view().equals(view)) {
        view = envelope.view();
        messages.clear();
      }
      messages.add(envelope.message());
    }
    if (view != null) {
      replica.receive(sender, view, messages);
    }
  }

  private Outbox outboxOf(ViewId view) {
    return (recipients, message) -> {
      byte[] bytes = Wire.encode(view, message);
      // Beneath the channel, which refuses to send until connect has returned.
      recipients.forEach(to -> channel.getProtocolStack().down(new BytesMessage(to, bytes)));
    };
  }

  /** The transport's timer stops with the channel. */
  private void startTicking() {
    long millis = settings.tick().toMillis();
    Runnable chores =
        () -> {
          sockets.closeStalled();
          replica.tick();
        };
    var unused =
        channel
            .getProtocolStack()
            .getTransport()
            .getTimer()
            .scheduleWithFixedDelay(chores, millis, millis, TimeUnit.MILLISECONDS);
  }
}
