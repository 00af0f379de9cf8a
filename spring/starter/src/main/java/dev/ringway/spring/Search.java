package dev.ringway.spring;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.ringway.client.CacheUnavailableException;
import dev.ringway.client.Cached;
import dev.ringway.client.Glance;
import dev.ringway.client.LoadTimeoutException;
import dev.ringway.client.SourceFailedException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/** One call's look for a key, until it has a value or may run its method. */
final class Search {
  private static final Executor A_MOMENT_LATER =
      CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS, Runnable::run);

  /** How often it tries again when another's write comes first. */
  private static final int MAX_TRIES = 8;

  /** How long a transaction that may write counts on another's commit to fill a mark. */
  private static final long SLOW_COMMIT_MILLIS = 10_000;

  /** What a call does while another loads its key. */
  enum Manner {
    /** Waits for it, and shares its failure. */
    SYNC,
    /** Waits for it, and runs the method itself if that brings no value. */
    PLAIN,
    /**
     * Like {@link #PLAIN}, but a later cache may hit, so it leaves taking a place to its caller.
     */
    TENTATIVE,
    /** Waits for nothing, since it holds a connection or a turn that the other may need. */
    UNHELD
  }

  private final Shelf shelf;
  private final String key;
  private final JavaType type;
  private final Manner manner;
  private final boolean blocks;
  private final @Nullable Changes transaction;
  private final @Nullable Snapshot snapshot;
  private final long began = System.currentTimeMillis();
  private boolean hasDiscarded;
  private int tries;

  /** If it blocks, all its work is done on the calling thread. */
  Search(
      Shelf shelf,
      String key,
      JavaType type,
      Manner manner,
      boolean blocks,
      @Nullable Changes transaction) {
    this.shelf = shelf;
    this.key = key;
    this.type = type;
    this.manner = manner;
    this.blocks = blocks;
    this.transaction = transaction;
    snapshot = transaction == null ? null : transaction.snapshot;
  }

  CompletableFuture<Answer> start() {
    if (transaction != null && transaction.outdates(shelf, key)) {
      return completedFuture(Ticket.unleased(shelf, key, null));
    }
    return manner == Manner.UNHELD ? lookOrMark() : takeTurn();
  }

  private CompletableFuture<Answer> takeTurn() {
    Turn turn = Turn.at(shelf, key);
    return then(
        turn.granted,
        isOurs ->
            isOurs ? completedFuture(Ticket.leased(shelf, key, turn)) : saw(turn.outcome.join()),
        this::waitedInVain);
  }

  private CompletableFuture<Answer> waitedInVain(Throwable failure) {
    boolean isOthers =
        failure instanceof SourceFailedException || failure instanceof LoadTimeoutException;
    boolean wasDropped = failure.getCause() instanceof CancellationException;
    return (isOthers && manner != Manner.SYNC) || wasDropped
        ? runAlongside(null)
        : failedFuture(failure);
  }

  private CompletableFuture<Answer> lookOrMark() {
    return then(
        shelf.cache.lookupAsync(key),
        held -> held == null ? mark() : saw(held.value()),
        this::ringFailed);
  }

  private CompletableFuture<Answer> mark() {
    return shelf.client.health().isUsable() && ++tries <= MAX_TRIES
        ? then(shelf.loads.glance(key), this::markIfVacant, this::ringFailed)
        : runAlongside(null);
  }

  private CompletableFuture<Answer> markIfVacant(Glance<String, Stored> glance) {
    Cached<Stored> hit = glance.hit();
    if (hit != null) {
      return saw(hit.value());
    } else if (glance.isLeased()) {
      return runAlongside(null);
    } else if (glance.kept() != null && snapshot == null) {
      return runAlongside(new Basis.Expired(glance));
    }
    Stored.Mark own = Stored.Mark.fresh(0);
    return then(glance.replace(own), isStored -> isStored ? saw(own) : mark(), this::ringFailed);
  }

  private CompletableFuture<Answer> ringFailed(Throwable failure) {
    return failure instanceof CacheUnavailableException
        ? runAlongside(null)
        : failedFuture(failure);
  }

  private CompletableFuture<Answer> saw(@Nullable Stored stored) {
    if (stored instanceof Stored.Mark mark) {
      return sawMark(mark);
    }
    Answer hit = shelf.decode(stored, type);
    if (hit != null) {
      return completedFuture(hit);
    } else if (hasDiscarded) {
      return runAlongside(null);
    }
    hasDiscarded = true;
    return then(shelf.cache.invalidateAsync(key), gone -> start(), this::ringFailed);
  }

  private CompletableFuture<Answer> sawMark(Stored.Mark mark) {
    Change.Fill own = transaction == null ? null : transaction.fillOf(shelf, key);
    Answer hit = own != null && own.basis().equals(mark) ? shelf.decode(own.value(), type) : null;
    if (hit != null) {
      return completedFuture(hit);
    } else if (manner == Manner.SYNC
        && System.currentTimeMillis()
            < Math.min(mark.awaitedUntil(), began + Ticket.COMMIT_MILLIS)) {
      return then(
          CompletableFuture.runAsync(() -> {}, A_MOMENT_LATER),
          later -> takeTurn(),
          CompletableFuture::failedFuture);
    } else if (manner == Manner.SYNC && isAbandoned(mark) && ++tries <= MAX_TRIES) {
      return then(
          shelf.loads.glance(key).thenCompose(glance -> clearAway(mark, glance)),
          gone -> takeTurn(),
          this::ringFailed);
    }
    return runAlongside(mark);
  }

  /** If slow transactions took each other's marks away, none would ever store its result. */
  private boolean isAbandoned(Stored.Mark mark) {
    boolean mayWrite = transaction != null && !transaction.isReadOnly;
    return mark.awaitedUntil() + (mayWrite ? SLOW_COMMIT_MILLIS : 0) <= began;
  }

  /** Removes exactly this mark, and never a lease or value that has taken its place. */
  private static CompletableFuture<?> clearAway(Stored.Mark mark, Glance<String, Stored> glance) {
    Cached<Stored> kept = glance.kept();
    if (kept == null || !mark.equals(kept.value())) {
      return completedFuture(null);
    }
    return glance.isLeased() ? glance.endOfLoad() : glance.remove();
  }

  /** Lets the method run without the key's lease. */
  private CompletableFuture<Answer> runAlongside(@Nullable Basis basis) {
    boolean mayStore = snapshot == null || snapshot.isGuardedBy(basis);
    Ticket ticket = Ticket.unleased(shelf, key, mayStore ? basis : null);
    return manner == Manner.UNHELD || manner == Manner.TENTATIVE
        ? completedFuture(ticket)
        : then(
            ticket.takePlace(), taken -> completedFuture(ticket), CompletableFuture::failedFuture);
  }

  private <T> CompletableFuture<Answer> then(
      CompletableFuture<T> step,
      Function<T, CompletableFuture<Answer>> next,
      Function<Throwable, CompletableFuture<Answer>> otherwise) {
    if (blocks) {
      step.handle((result, failure) -> null).join();
    }
    return step.<Supplier<CompletableFuture<Answer>>>handle(
            (result, failure) ->
                () -> failure == null ? next.apply(result) : otherwise.apply(Stages.cause(failure)))
        .thenCompose(Supplier::get);
  }
}
