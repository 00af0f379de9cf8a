package dev.ringway.app.admin;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The latest answer of a server that may be slow or silent. However many ask, the server gets one
 * question at a time and at most one a second, and nobody waits past a deadline.
 */
final class Recent<T> {
  private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** Above the usual time between scrapes, so that a server that is always slow still shows. */
  private static final long USABLE_NANOS = TimeUnit.SECONDS.toNanos(90);

  /** Has either a value or a problem. */
  record Reading<T>(@Nullable T value, @Nullable String problem, long atNanos) {
    long ageNanos() {
      return System.nanoTime() - atNanos;
    }
  }

  private final Supplier<T> question;
  private final Executor threads;
  private final Duration patience;
  private @Nullable Reading<T> last;
  private boolean isAsking;
  private boolean isOutdated;
  private long deadlineNanos;

  /** The question must end by itself, and its exception's message must be fit to show. */
  Recent(Supplier<T> question, Executor threads, Duration patience) {
    this.question = question;
    this.threads = threads;
    this.patience = patience;
  }

  Reading<T> get() {
    refresh();
    return read();
  }

  /** Asks if the last answer is not fresh, and does not wait. */
  synchronized void refresh() {
    if (!isAsking && (isOutdated || last == null || last.ageNanos() > FRESH_NANOS)) {
      isAsking = true;
      isOutdated = false;
      deadlineNanos = System.nanoTime() + patience.toNanos();
      threads.execute(this::ask);
    }
  }

  /** Waits for the question under way until its deadline, and then makes do with the last one. */
  synchronized Reading<T> read() {
    try {
      for (long left; isAsking && (left = deadlineNanos - System.nanoTime()) > 0; ) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return last != null && last.ageNanos() < USABLE_NANOS
        ? last
        : new Reading<>(null, "it has not answered yet", System.nanoTime());
  }

  /** Makes the next reader ask again, as after a change. */
  synchronized void outdate() {
    isOutdated = true;
  }

  private void ask() {
    try {
      finish(question.get(), null);
    } catch (RuntimeException failure) {
      finish(null, String.valueOf(failure.getMessage()));
    }
  }

  private synchronized void finish(@Nullable T value, @Nullable String problem) {
    last = new Reading<>(value, problem, System.nanoTime());
    isAsking = false;
    notifyAll();
  }
}
