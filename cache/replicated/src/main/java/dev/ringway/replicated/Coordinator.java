package dev.ringway.replicated;

import dev.ringway.replicated.Message.Ack;
import dev.ringway.replicated.Message.Answer;
import dev.ringway.replicated.Message.Start;
import dev.ringway.replicated.Message.Summary;
import dev.ringway.replicated.Message.Write;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jgroups.Address;
import org.jspecify.annotations.Nullable;

/** The first member of a view: it runs the sync, and then the sequencer. */
final class Coordinator implements Role {
  private final Self self;
  private final List<Address> others;
  private final Outbox outbox;
  private final Listener listener;
  private final Sync sync;
  private @Nullable Sequencer sequencer;

  Coordinator(Self self, List<Address> others, Outbox outbox, Listener listener) {
    this.self = self;
    this.others = others;
    this.outbox = outbox;
    this.listener = listener;
    sync = new Sync(self.table(), others, outbox);
  }

  @Override
  public void begin() {
    startIfSynced();
  }

  @Override
  public void receive(Address sender, List<Message> messages) {
    for (Message message : messages) {
      if (sequencer == null) {
        sync.receive(sender, message);
        startIfSynced();
      } else if (message instanceof Write write) {
        sequencer.write(sender, write, self.clock().millis());
      } else if (message instanceof Ack ack) {
        sequencer.acknowledged(sender, ack.updates());
      }
    }
  }

  @Override
  public void submit(Write write) {
    Objects.requireNonNull(sequencer).write(self.id(), write, self.clock().millis());
  }

  void sweep(long millis) {
    if (sequencer != null) {
      sequencer.sweep(millis);
    }
  }

  private void startIfSynced() {
    if (!sync.isDone()) {
      return;
    }
    long maxBytes =
        sync.summaries().stream().mapToLong(Summary::maxBytes).reduce(self.maxBytes(), Math::min);
    List<String> addresses =
        Stream.concat(
                Stream.of(self.address()), sync.summaries().stream().map(Summary::address).sorted())
            .toList();
    sequencer = new Sequencer(self.table(), others, maxBytes, outbox, this::answer);
    outbox.send(others, new Start(addresses));
    listener.started(addresses);
  }

  private void answer(Address origin, Answer answer) {
    if (origin.equals(self.id())) {
      listener.answered(answer);
    } else {
      outbox.send(origin, answer);
    }
  }
}
