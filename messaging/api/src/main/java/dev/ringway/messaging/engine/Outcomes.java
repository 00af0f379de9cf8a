package dev.ringway.messaging.engine;

import dev.ringway.client.codec.Codec;
import dev.ringway.client.codec.Codecs;
import dev.ringway.messaging.Result;
import dev.ringway.messaging.spi.Destination;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes what must outlast a message, its result or its dead letter, and only then has it
 * acknowledged. A crash in between repeats the message and loses nothing. No worker waits for this.
 */
final class Outcomes {
  private static final Codec<Result<byte[]>> RESULTS = Result.codec(Codecs.bytes());
  private static final long PAUSE_NANOS = Duration.ofSeconds(1).toNanos();
  private static final Logger LOG = LoggerFactory.getLogger(Outcomes.class);

  private final Engine engine;
  private final Destination source;
  private final Schedule schedule;
  private final Counters counters;
  private final AtomicBoolean failing = new AtomicBoolean();

  Outcomes(Engine engine, Destination source, Schedule schedule, Counters counters) {
    this.engine = engine;
    this.source = source;
    this.schedule = schedule;
    this.counters = counters;
  }

  void succeed(Held held, Supplier<byte[]> value) {
    answer(
        held,
        () -> {
          try {
            return new Result.Success<>(engine.checkSize(value.get()));
          } catch (Throwable unfit) {
            // The handler's work is done, so a retry would repeat it.
            return new Result.Failure<>(
                "it was handled, but its result cannot be sent: " + Causes.summary(unfit));
          }
        });
  }

  void giveUp(Held held, String cause, @Nullable Throwable failure) {
    StoredLetter letter =
        new StoredLetter(
            UUID.randomUUID().getLeastSignificantBits(),
            System.currentTimeMillis(),
            held.failures,
            cause,
            failure == null ? "" : Causes.stackTrace(failure),
            held.message);
    byte[] encoded = letter.encode();
    schedule.countOutcome(held, encoded.length);
    store(
        held,
        StoredLetter.storeOf(source),
        null,
        encoded,
        () -> {
          counters.deadLettered.increment();
          String id = Causes.oneLine(held.envelope.id());
          LOG.warn("Message {} of {} is a dead letter: {}", id, source, cause);
          answer(held, () -> new Result.Failure<>(cause));
        });
  }

  private void answer(Held held, Supplier<Result<byte[]>> result) {
    Envelope.ResultAddress address = held.envelope.resultTo();
    if (address == null) {
      schedule.finish(held);
      return;
    }
    byte[] body = RESULTS.encode(result.get());
    byte[] message =
        new Envelope(held.envelope.id(), address.key(), System.currentTimeMillis(), null, body)
            .encode();
    schedule.countOutcome(held, message.length);
    Destination to = address.destination();
    if (to.kind() == Destination.Kind.REPLIES) {
      // The caller has a deadline, so one try is enough.
      Threads.whenDone(
          engine.sends.sendNow(to, null, message), (sent, failure) -> schedule.finish(held));
    } else {
      store(held, to, address.key(), message, () -> schedule.finish(held));
    }
  }

  /** Tries until the broker has it, or until the message is no longer this consumer's. */
  private void store(
      Held held, Destination to, @Nullable String key, byte[] message, Runnable then) {
    if (held.revoked) {
      schedule.finish(held);
      return;
    }
    Threads.whenDone(
        engine.sends.sendNow(to, key, message),
        (sent, failure) -> {
          if (failure == null) {
            failing.set(false);
            then.run();
            return;
          }
          if (!failing.getAndSet(true)) {
            LOG.warn("A consumer of {} will keep trying: {}", source, Causes.summary(failure));
          }
          Future<?> unused =
              engine.threads.after(PAUSE_NANOS, () -> store(held, to, key, message, then));
        });
  }
}
