package dev.ringway.messaging.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.ringway.messaging.MessagingException;
import dev.ringway.messaging.spi.Destination;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the message that kills its consumers.
 *
 * <p>A broker counts a death against every message that the consumer had, so its count only makes a
 * suspect. Suspects run one at a time, each under a durable note that is removed afterwards. A note
 * that is still there at the next delivery shows that the process died in that very handler.
 */
final class CrashNotes {
  static final int SUSPECT_DELIVERIES = 4;
  static final int FATAL_CRASHES = 2;

  private static final long TURN_MILLIS = 250;
  private static final Logger LOG = LoggerFactory.getLogger(CrashNotes.class);

  private final Engine engine;
  private final Destination store;

  CrashNotes(Engine engine, Destination source) {
    this.engine = engine;
    store = Destination.store("crashes." + source.toString().replace('/', '.'));
  }

  /** Runs the handler under a note, or returns nothing if the message has killed too often. */
  <R> Optional<R> tryOut(Held held, Supplier<R> handler) {
    byte[] note = Frame.CRASH_NOTE.write(new long[0], List.of(held.envelope.id()), new byte[0]);
    awaitTurn();
    try {
      if (held.revoked) {
        throw new MessagingException("the message has gone back to the broker");
      }
      if (count(note) >= FATAL_CRASHES) {
        remove(note);
        return Optional.empty();
      }
      Causes.join(engine.sends.sendNow(store, null, note));
      R outcome = handler.get();
      remove(note);
      return Optional.of(outcome);
    } finally {
      engine.oneSuspectAtATime.unlock();
    }
  }

  /** Gives up soon, or one suspect that hangs would come to hold every worker. */
  private void awaitTurn() {
    try {
      if (!engine.oneSuspectAtATime.tryLock(TURN_MILLIS, MILLISECONDS)) {
        throw new MessagingException("another suspect is running");
      }
    } catch (InterruptedException closing) {
      throw new MessagingException("the consumer is closing", closing);
    }
  }

  private int count(byte[] note) {
    AtomicInteger found = new AtomicInteger();
    engine.broker.browse(
        store, stored -> !Arrays.equals(stored, note) || found.incrementAndGet() < FATAL_CRASHES);
    return found.get();
  }

  private void remove(byte[] note) {
    try {
      engine.broker.remove(store, stored -> Arrays.equals(stored, note));
    } catch (RuntimeException failure) {
      LOG.debug("A note stays in {}", store, failure);
    }
  }
}
