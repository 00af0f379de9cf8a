package dev.ringway.messaging.engine;

import static java.util.Objects.requireNonNull;

import dev.ringway.client.codec.Codec;
import dev.ringway.messaging.Message;
import dev.ringway.messaging.PermanentFailureException;
import dev.ringway.messaging.RetryPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls the handler for one batch after another, and decides what becomes of each message. */
final class Worker<T> implements Runnable {
  private static final Duration BROKER_PAUSE = Duration.ofSeconds(1);
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  private final String source;
  private final Codec<T> codec;
  private final Handling<T> handling;
  private final RetryPolicy retry;
  private final Schedule schedule;
  private final Outcomes outcomes;
  private final CrashNotes crashNotes;
  private final Counters counters;

  Worker(Source<T> source, Handling<T> handling, RetryPolicy retry, Schedule schedule) {
    this.source = source.name();
    this.handling = handling;
    this.retry = retry;
    this.schedule = schedule;
    codec = source.codec;
    counters = source.counters;
    outcomes = new Outcomes(source.engine, source.destination, schedule, counters);
    crashNotes = new CrashNotes(source.engine, source.destination);
  }

  @Override
  public void run() {
    while (true) {
      try {
        List<Held> batch = schedule.take();
        if (batch.isEmpty()) {
          return;
        }
        if (batch.get(0).suspect) {
          handleSuspect(batch.get(0));
        } else {
          handle(batch).run();
        }
        schedule.workerIsFree();
      } catch (InterruptedException leftByAHandler) {
        // Only the schedule ends a worker.
      }
    }
  }

  private void handleSuspect(Held held) {
    try {
      Optional<Runnable> settle = crashNotes.tryOut(held, () -> handle(List.of(held)));
      held.suspect = false;
      if (settle.isPresent()) {
        settle.get().run();
      } else {
        held.failures += CrashNotes.FATAL_CRASHES;
        outcomes.giveUp(held, "its consumer died repeatedly while handling it", null);
      }
    } catch (RuntimeException brokerFailed) {
      LOG.debug("Cannot keep crash notes for {}", source, brokerFailed);
      schedule.retry(List.of(held), BROKER_PAUSE);
    }
  }

  /** Runs the users' code, and returns the step that then settles the messages. */
  private Runnable handle(List<Held> batch) {
    List<Held> decoded = new ArrayList<>(batch.size());
    List<Message<T>> messages = new ArrayList<>(batch.size());
    for (Held held : batch) {
      try {
        messages.add(decode(held, batch.size() == 1));
        decoded.add(held);
      } catch (Throwable undecodable) {
        outcomes.giveUp(held, "cannot decode it: " + Causes.summary(undecodable), undecodable);
      }
    }
    if (decoded.isEmpty()) {
      return () -> {};
    }
    try {
      Supplier<byte[]> result = handling.call(Collections.unmodifiableList(messages));
      counters.handled.add(decoded.size());
      return () -> decoded.forEach(held -> outcomes.succeed(held, result));
    } catch (Throwable failure) {
      counters.handlerFailures.increment();
      return () -> fail(decoded, batch.size() == 1, failure);
    } finally {
      // An interrupt that a handler left behind would break the broker's client.
      boolean unused = Thread.interrupted();
    }
  }

  private Message<T> decode(Held held, boolean alone) {
    if (held.unreadable != null) {
      throw held.unreadable;
    }
    Envelope envelope = held.envelope;
    int attempt = held.failures + 1;
    return new Message<>(
        envelope.id(),
        envelope.key(),
        requireNonNull(codec.decode(envelope.body()), "the value is null"),
        source,
        Instant.ofEpochMilli(envelope.sentAt()),
        attempt,
        alone && attempt >= retry.attempts());
  }

  private void fail(List<Held> batch, boolean alone, Throwable failure) {
    LOG.debug("A handler of {} failed", source, failure);
    if (!alone) {
      // Nobody knows which message is to blame, so this attempt counts against none.
      schedule.retry(batch, retry.firstDelay());
      return;
    }
    Held held = batch.get(0);
    held.failures++;
    if (!held.revoked
        && (held.failures >= retry.attempts() || failure instanceof PermanentFailureException)) {
      outcomes.giveUp(held, Causes.summary(failure), failure);
    } else {
      schedule.retry(batch, retry.delayAfter(held.failures));
    }
  }
}
