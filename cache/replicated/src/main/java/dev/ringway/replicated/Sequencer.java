package dev.ringway.replicated;

import dev.ringway.replicated.Message.Answer;
import dev.ringway.replicated.Message.Sweep;
import dev.ringway.replicated.Message.Update;
import dev.ringway.replicated.Message.Write;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.BiConsumer;
import org.jgroups.Address;
import org.jspecify.annotations.Nullable;

/**
 * The coordinator's work once the tables are equal: it decides each write against its own table,
 * sends the result to the other members, and answers when they all have it. Members decide nothing,
 * so their clocks and limits cannot make them differ.
 */
final class Sequencer {
  private final Table table;
  private final List<Address> others;
  private final long maxBytes;
  private final Outbox outbox;
  private final BiConsumer<Address, Answer> answers;
  private final Map<Address, Long> acknowledged = new HashMap<>();
  private final Queue<Unanswered> unanswered = new ArrayDeque<>();
  private long updates;

  private record Unanswered(long update, Address origin, Answer answer) {}

  Sequencer(
      Table table,
      List<Address> others,
      long maxBytes,
      Outbox outbox,
      BiConsumer<Address, Answer> answers) {
    this.table = table;
    this.others = others;
    this.maxBytes = maxBytes;
    this.outbox = outbox;
    this.answers = answers;
  }

  void write(Address origin, Write write, long now) {
    Change change = write.change();
    // A write that an earlier coordinator applied has reached everyone with the sync.
    Outcome outcome =
        table.history().contains(write.id()) ? Outcome.APPLIED : refusalOf(change, now);
    if (outcome == null) {
      publish(updateFor(write.id(), change, now), origin, new Answer(write.id(), Outcome.APPLIED));
    } else if (outcome == Outcome.MISSING && change.kind() == Change.Kind.REMOVE) {
      // An earlier removal may still be on its way, and a merge could renew an expired entry.
      publish(new Update(null, change.key(), null), origin, new Answer(write.id(), outcome));
    } else {
      answers.accept(origin, new Answer(write.id(), outcome));
    }
  }

  void acknowledged(Address member, long applied) {
    acknowledged.put(member, applied);
    answerAcknowledged();
  }

  void sweep(long millis) {
    if (table.mayHoldExpired(millis)) {
      table.removeExpired(millis);
      outbox.send(others, new Sweep(millis));
    }
  }

  private @Nullable Outcome refusalOf(Change change, long now) {
    Entry held = table.get(change.key());
    Stamp current = held != null && held.isLiveAt(now) ? held.updated() : null;
    return switch (change.kind()) {
      case PUT -> refusalOfSize(change, now);
      case ADD -> current == null ? refusalOfSize(change, now) : Outcome.CONFLICT;
      case REPLACE -> {
        if (current == null) {
          yield Outcome.MISSING;
        }
        yield current.equals(change.expected()) ? refusalOfSize(change, now) : Outcome.CONFLICT;
      }
      case TOUCH, REMOVE -> current == null ? Outcome.MISSING : null;
    };
  }

  private @Nullable Outcome refusalOfSize(Change change, long now) {
    if (!fits(change)) {
      sweep(now);
    }
    return fits(change) ? null : Outcome.FULL;
  }

  /**
   * New keys stop a sixteenth short of the limit, so that those there can still grow. A merge may
   * leave more than the limit, and then what does not grow must still pass.
   */
  private boolean fits(Change change) {
    Entry held = table.get(change.key());
    long growth = Entry.bytes(change.key(), change.value()) - (held == null ? 0 : held.bytes());
    long limit = held == null ? maxBytes - maxBytes / 16 : maxBytes;
    return growth <= 0 || table.bytes() + growth <= limit;
  }

  private Update updateFor(WriteId id, Change change, long now) {
    Entry held = table.get(change.key());
    // A key's stamps rise even if the clock does not.
    Stamp stamp = Stamp.of(id, held == null ? now : Math.max(now, held.updated().millis() + 1));
    Stamp created = held == null ? stamp : held.created();
    Entry entry =
        switch (change.kind()) {
          case PUT, ADD, REPLACE ->
              new Entry(change.key(), change.value(), created, stamp, now, change.lifeMillis());
          case TOUCH -> Objects.requireNonNull(held).touched(now);
          case REMOVE -> null;
        };
    return new Update(stamp, change.key(), entry);
  }

  private void publish(Update update, Address origin, Answer answer) {
    table.apply(update);
    outbox.send(others, update);
    unanswered.add(new Unanswered(++updates, origin, answer));
    answerAcknowledged();
  }

  private void answerAcknowledged() {
    while (!unanswered.isEmpty() && hasReachedAll(unanswered.element())) {
      Unanswered write = unanswered.remove();
      answers.accept(write.origin(), write.answer());
    }
  }

  /** The origin need not acknowledge, because it gets the update before the answer. */
  private boolean hasReachedAll(Unanswered write) {
    for (Address member : others) {
      if (!member.equals(write.origin())
          && acknowledged.getOrDefault(member, 0L) < write.update()) {
        return false;
      }
    }
    return true;
  }
}
