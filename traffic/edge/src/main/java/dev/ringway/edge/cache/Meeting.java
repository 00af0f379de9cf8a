package dev.ringway.edge.cache;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the requests of all threads wait for the head of one fetch. */
final class Meeting {
  static final int MAX_WAITERS = 10_000;

  /** Requests with the same subject are expected to get the same response. */
  record Subject(Key url, String selector) {}

  /** What became of a request that came to wait. */
  enum Reception {
    WAITING,
    FULL,

    /** The head has come, never will, or is overdue; see {@link #offer}. */
    OVER
  }

  final Subject subject;

  private final Purges.Ticket ticket;
  private final Set<Visit> waiters = new HashSet<>();
  private @Nullable Runnable onDeserted;
  private boolean timed;
  private boolean over;
  private volatile @Nullable Offer offer;

  Meeting(Subject subject, Purges.Ticket ticket) {
    this.subject = subject;
    this.ticket = ticket;
  }

  @Nullable Offer offer() {
    return offer;
  }

  /** Whether the URL itself was purged since the fetch began, so that waiting would be in vain. */
  boolean predates(Question question) {
    return ticket.urlCount() < question.ticket().urlCount();
  }

  synchronized Reception join(Visit visit, Duration maxWait) {
    if (over) {
      return Reception.OVER;
    }
    if (waiters.size() == MAX_WAITERS) {
      return Reception.FULL;
    }
    waiters.add(visit);
    if (!timed) {
      timed = true;
      visit.loop().after(maxWait, () -> call(Visit::waitedTooLong));
    }
    return Reception.WAITING;
  }

  synchronized void leave(Visit visit) {
    waiters.remove(visit);
    closeIfDeserted();
  }

  /** Once nobody waits, admits no more and runs a task, which must be brief, on any thread. */
  synchronized void whenDeserted(Runnable task) {
    onDeserted = task;
    closeIfDeserted();
  }

  private void closeIfDeserted() {
    Runnable task = onDeserted;
    if (task != null && waiters.isEmpty()) {
      over = true;
      onDeserted = null;
      task.run();
    }
  }

  void share(Offer shared) {
    offer = shared;
    call(visit -> visit.offered(shared));
  }

  void dismiss(Outcome outcome) {
    offer = null; // The timer keeps this object, and must not keep a body.
    call(visit -> visit.dismissed(outcome));
  }

  private void call(Consumer<Visit> news) {
    List<Visit> called;
    synchronized (this) {
      over = true;
      called = List.copyOf(waiters);
      waiters.clear();
      closeIfDeserted();
    }
    called.forEach(visit -> visit.loop().execute(() -> news.accept(visit)));
  }
}
