package dev.ringway.replicated;

import dev.ringway.replicated.Message.Ack;
import dev.ringway.replicated.Message.Answer;
import dev.ringway.replicated.Message.Chunk;
import dev.ringway.replicated.Message.Copy;
import dev.ringway.replicated.Message.Fetch;
import dev.ringway.replicated.Message.Next;
import dev.ringway.replicated.Message.Start;
import dev.ringway.replicated.Message.Summary;
import dev.ringway.replicated.Message.Sweep;
import dev.ringway.replicated.Message.Update;
import dev.ringway.replicated.Message.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jgroups.Address;
import org.jspecify.annotations.Nullable;

/** Any member but the first of a view. Its table changes only as the coordinator says. */
final class Follower implements Role {
  private final Self self;
  private final Table table;
  private final Address coordinator;
  private final Outbox outbox;
  private final Listener listener;
  private @Nullable Chunks sending;
  private @Nullable Incoming incoming;
  private long updates;

  private record Incoming(Copy copy, List<Entry> entries) {}

  Follower(Self self, Address coordinator, Outbox outbox, Listener listener) {
    this.self = self;
    this.table = self.table();
    this.coordinator = coordinator;
    this.outbox = outbox;
    this.listener = listener;
  }

  @Override
  public void begin() {
    send(
        new Summary(
            self.address(), self.maxBytes(), table.history().snapshot(), table.fingerprints()));
  }

  @Override
  public void receive(Address sender, List<Message> messages) {
    long before = updates;
    messages.forEach(this::handle);
    if (updates > before) {
      send(new Ack(updates));
    }
  }

  @Override
  public void submit(Write write) {
    send(write);
  }

  private void handle(Message message) {
    if (message instanceof Update update) {
      table.apply(update);
      updates++;
    } else if (message instanceof Answer answer) {
      listener.answered(answer);
    } else if (message instanceof Sweep sweep) {
      table.removeExpired(sweep.millis());
    } else if (message instanceof Fetch fetch) {
      sending = new Chunks(table.entriesIn(fetch.buckets()));
      send(sending.next());
    } else if (message instanceof Next) {
      send(Objects.requireNonNull(sending).next());
    } else if (message instanceof Copy copy) {
      sending = null;
      incoming = new Incoming(copy, new ArrayList<>());
    } else if (message instanceof Chunk chunk) {
      collect(Objects.requireNonNull(incoming), chunk);
    } else if (message instanceof Start start) {
      listener.started(start.addresses());
    }
  }

  private void collect(Incoming transfer, Chunk chunk) {
    transfer.entries().addAll(chunk.entries());
    if (chunk.isLast()) {
      table.copy(transfer.copy().buckets(), transfer.entries(), transfer.copy().history());
      incoming = null;
    }
    send(new Next());
  }

  private void send(Message message) {
    outbox.send(coordinator, message);
  }
}
