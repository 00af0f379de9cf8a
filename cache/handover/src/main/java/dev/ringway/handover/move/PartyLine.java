package dev.ringway.handover.move;

import dev.ringway.pool.Marker;
import dev.ringway.protocol.Deadline;
import dev.ringway.router.HeldRequest;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The commands of one connection to the handover. Their keys move side by side, but the commands go
 * on in the order in which they came, each after its keys have moved in the epoch that routes it.
 */
final class PartyLine {
  private final Handover handover;
  private final int ownDatabase;
  private final Queue<Entry> entries = new ArrayDeque<>();
  private boolean isAdvancing;
  private boolean isWatched;

  private final class Entry {
    final HeldRequest held;
    final long arrivedNanos = System.nanoTime();
    Attempt attempt;

    Entry(HeldRequest held) {
      this.held = held;
      attempt = new Attempt(held);
    }
  }

  /** The moves of one command's keys in one epoch. */
  private final class Attempt implements Outcome {
    final Jobs jobs = handover.jobs();
    int unmoved;
    @Nullable String failure;

    Attempt(HeldRequest held) {
      held.forEachKey(this::move);
    }

    private void move(int database, byte[] bytes, int offset, int length) {
      if (jobs.mustMove(bytes, offset, length) && !Marker.isKey(bytes, offset, length)) {
        unmoved++;
        jobs.move(new Key(database == 0 ? ownDatabase : database, bytes, offset, length), this);
      }
    }

    @Override
    public void succeeded(long bytes) {
      unmoved--;
      advance();
    }

    @Override
    public void failed(String reason) {
      failure = reason;
      succeeded(0);
    }
  }

  PartyLine(Handover handover, int ownDatabase) {
    this.handover = handover;
    this.ownDatabase = ownDatabase;
  }

  void add(HeldRequest held) {
    entries.add(new Entry(held));
    advance();
  }

  private void advance() {
    if (isAdvancing) {
      return;
    }
    isAdvancing = true;
    try {
      while (!entries.isEmpty() && isDue(entries.element())) {
        pass(entries.remove());
      }
    } finally {
      isAdvancing = false;
    }
    if (!entries.isEmpty() && !isWatched) {
      isWatched = true;
      handover.afterPatience(
          entries.element().arrivedNanos,
          () -> {
            isWatched = false;
            advance();
          });
    }
  }

  private boolean isDue(Entry entry) {
    while (entry.attempt.jobs != handover.jobs()) {
      entries.forEach(each -> each.attempt = new Attempt(each.held));
    }
    return entry.attempt.unmoved == 0 || handover.isOutOfPatience(entry.arrivedNanos);
  }

  /** A cache's read needs no move: the destination has the current value or none. */
  private static void pass(Entry entry) {
    String failure =
        entry.attempt.unmoved > 0
            ? "the key is moving, and a server is slow"
            : entry.attempt.failure;
    if (entry.held.mayMiss()) {
      entry.held.forward();
    } else if (failure != null) {
      entry.held.fail(failure);
    } else if (entry.held.isLate()) {
      entry.held.fail(Deadline.PASSED);
    } else {
      entry.held.forward();
    }
  }
}
