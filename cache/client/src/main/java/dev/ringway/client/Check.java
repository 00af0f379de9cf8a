package dev.ringway.client;

import dev.ringway.protocol.Reply;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One read of a generation key, which serves all steps of a round. */
final class Check extends Step {
  final int index;
  final long round;

  private final Generations generations;
  private final long proposal;
  private @Nullable List<Runnable> waiters;
  private long token;

  Check(Generations generations, int index, long round, boolean creates) {
    super(generations.key(index));
    this.generations = generations;
    this.index = index;
    this.round = round;
    proposal = creates ? Tokens.next() : 0;
  }

  boolean creates() {
    return proposal != 0;
  }

  /** Returns the generation's token, or 0 if it has none and was not to get one. */
  long token() {
    return token;
  }

  /** Runs the task when this has ended, or fails the step if this does. */
  void then(Step dependent, Runnable task) {
    if (!hasEnded()) {
      if (waiters == null) {
        waiters = new ArrayList<>();
      }
      waiters.add(() -> then(dependent, task));
      return;
    }
    String failure = failure();
    if (failure == null) {
      task.run();
    } else {
      dependent.failed(failure);
    }
  }

  @Override
  void send(Dispatcher dispatcher, int slot) {
    if (creates()) {
      Entry entry = Entry.EMPTY.stamped(index, proposal);
      dispatcher.send(slot, dispatcher.dialect().add(key, entry, Dialect.FOR_EVER), this);
    }
    dispatcher.read(slot, this);
  }

  /** The read that follows tells whose token won. */
  @Override
  void answered(Reply added) {}

  @Override
  void found(byte[] bytes, int offset, int length) {
    saw(Entry.parse(bytes, offset, length).token());
  }

  @Override
  void missed() {
    saw(0);
  }

  /** If it was cleared just after its making, the proposal serves as a token that is dead. */
  private void saw(long held) {
    generations.saw(index, held);
    token = held != 0 ? held : proposal;
    end();
  }

  @Override
  void ended() {
    if (waiters != null) {
      waiters.forEach(Runnable::run);
      waiters = null;
    }
  }
}
