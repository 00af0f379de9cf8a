package dev.ringway.client;

import static java.util.Objects.requireNonNull;

import dev.ringway.protocol.Reply;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One read of a generation key, which serves all steps of a round.
 *
 * <p>A Redis that restarts from a snapshot brings back tokens that were cleared, and entries that
 * were invalidated. So where no router watches it, a token counts only in the run that it was made
 * in.
 */
final class Check extends Step {
  final int index;
  final long round;

  private final Generations generations;
  private final boolean creates;
  private @Nullable Dispatcher dispatcher;
  private int slot;
  private long proposal;
  private @Nullable Entry outlived;
  private @Nullable List<Runnable> waiters;
  private long token;

  Check(Generations generations, int index, long round, boolean creates) {
    super(generations.key(index));
    this.generations = generations;
    this.index = index;
    this.round = round;
    this.creates = creates;
  }

  boolean creates() {
    return creates;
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
    this.dispatcher = dispatcher;
    this.slot = slot;
    if (outlived != null) {
      dispatcher.send(slot, RespDialect.deleteIfItHolds(key, outlived), this);
    }
    if (creates) {
      String run = dispatcher.unwatchedRun(slot);
      proposal = run.isEmpty() ? Tokens.next() : Tokens.nextOf(run);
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
    Entry held = Entry.parse(bytes, offset, length);
    String run = requireNonNull(dispatcher).unwatchedRun(slot);
    if (run.isEmpty() || held.token() == 0 || Tokens.isOf(run, held.token())) {
      saw(held.token());
    } else if (outlived == null) {
      outlived = held;
      dispatcher.later(this);
    } else {
      saw(0);
    }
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
