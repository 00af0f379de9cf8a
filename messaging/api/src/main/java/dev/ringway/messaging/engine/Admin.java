package dev.ringway.messaging.engine;

import dev.ringway.messaging.DeadLetter;
import dev.ringway.messaging.MessagingAdmin;
import dev.ringway.messaging.QueueStatus;
import dev.ringway.messaging.spi.Backlog;
import dev.ringway.messaging.spi.Broker;
import dev.ringway.messaging.spi.Destination;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads and repairs through the broker alone, so it works from any process. */
final class Admin implements MessagingAdmin {
  /** Bounds the memory of one pass over the dead letters. */
  private static final int PASS_SIZE = 50_000;

  private final Engine engine;

  Admin(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void ping() {
    Backlog unused = broker().backlog(Destination.store("ping"));
  }

  @Override
  public List<QueueStatus> status() {
    return broker().sources().stream()
        .map(this::status)
        .sorted(Comparator.comparing(QueueStatus::name))
        .toList();
  }

  @Override
  public QueueStatus status(String source) {
    return status(Checks.source(source));
  }

  private QueueStatus status(Destination source) {
    Backlog backlog = broker().backlog(source);
    Instant oldest = backlog.oldest();
    long age = oldest == null ? 0 : System.currentTimeMillis() - oldest.toEpochMilli();
    return new QueueStatus(
        source.toString(),
        backlog.depth(),
        Duration.ofMillis(Math.max(0, age)),
        broker().backlog(StoredLetter.storeOf(source)).depth());
  }

  @Override
  public List<DeadLetter> deadLetters(String source, int limit) {
    Checks.between("the limit", limit, 1, Integer.MAX_VALUE);
    List<DeadLetter> letters = new ArrayList<>();
    browseDeadLetters(source, letter -> letters.add(letter) && letters.size() < limit);
    return letters;
  }

  @Override
  public void browseDeadLetters(String source, Predicate<DeadLetter> visitor) {
    broker()
        .browse(
            StoredLetter.storeOf(Checks.source(source)),
            stored -> visitor.test(StoredLetter.decode(stored).shown()));
  }

  @Override
  public long replay(String source, Predicate<DeadLetter> which) {
    Destination to = Checks.source(source);
    if (to.kind() == Destination.Kind.SUBSCRIPTION && !deadLetters(source, 1).isEmpty()) {
      // If it has been deleted, its topic would take the letters and keep none.
      broker().create(to);
    }
    return removeAfter(to, which, (letter, key) -> resend(to, key, letter.message()));
  }

  @Override
  public long discard(String source, Predicate<DeadLetter> which) {
    return removeAfter(
        Checks.source(source), which, (letter, key) -> CompletableFuture.completedFuture(null));
  }

  private CompletableFuture<Void> resend(Destination to, @Nullable String key, byte[] message) {
    if (to.kind() == Destination.Kind.QUEUE) {
      return engine.sends.send(to, key, message, /* blocks= */ true, Sends.AT_ONCE);
    }
    byte[] replay = new Replay(to.subscription(), message).encode();
    return engine.sends.send(
        Destination.topic(to.name()), key, replay, /* blocks= */ true, Sends.AT_ONCE);
  }

  private interface Step {
    CompletableFuture<Void> start(StoredLetter letter, @Nullable String key);
  }

  /** Removes each matching letter whose step has succeeded, and throws if any step failed. */
  private long removeAfter(Destination source, Predicate<DeadLetter> which, Step step) {
    Destination store = StoredLetter.storeOf(source);
    Instant start = Instant.now().minusMillis(1);
    long total = 0;
    Set<Long> removed = pass(store, which, step, Set.of());
    while (!removed.isEmpty()) {
      total += removed.size();
      // A broker may show only part of a store. Letters that have died again since are left alone.
      removed = pass(store, which.and(letter -> letter.failedAt().isBefore(start)), step, removed);
    }
    return total;
  }

  private Set<Long> pass(
      Destination store, Predicate<DeadLetter> which, Step step, Set<Long> skip) {
    Map<Long, CompletableFuture<Void>> started = new HashMap<>();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    broker()
        .browse(
            store,
            stored -> {
              StoredLetter letter = StoredLetter.decode(stored);
              long serial = letter.serial();
              DeadLetter shown = letter.shown();
              if (!skip.contains(serial) && !started.containsKey(serial) && which.test(shown)) {
                CompletableFuture<Void> done = step.start(letter, shown.key());
                started.put(
                    serial, done.whenComplete((sent, cause) -> failure.compareAndSet(null, cause)));
              }
              return started.size() < PASS_SIZE && failure.get() == null;
            });
    started.values().removeIf(done -> done.handle((sent, cause) -> cause != null).join());
    if (!started.isEmpty()) {
      broker().remove(store, stored -> started.containsKey(StoredLetter.decode(stored).serial()));
    }
    Throwable cause = failure.get();
    if (cause != null) {
      throw Causes.asMessagingException(cause);
    }
    return started.keySet();
  }

  private Broker broker() {
    engine.checkOpen();
    return engine.broker;
  }
}
