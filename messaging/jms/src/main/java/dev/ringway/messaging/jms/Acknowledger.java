package dev.ringway.messaging.jms;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/** Acknowledges in the background, in order. What gathers during one call goes into the next. */
final class Acknowledger {
  /** Each call costs the broker a sync, so they are this far apart at least. */
  private static final long GATHER_MILLIS = 5;

  private final Inflow inflow;
  private final Executor threads;
  private final Consumer<Exception> onFailure;
  private List<Message> waiting = new ArrayList<>();
  private boolean draining;
  private boolean finished;

  Acknowledger(Inflow inflow, Executor threads, Consumer<Exception> onFailure) {
    this.inflow = inflow;
    this.threads = threads;
    this.onFailure = onFailure;
  }

  synchronized void add(Message message) {
    if (finished) {
      return;
    }
    waiting.add(message);
    if (!draining) {
      try {
        threads.execute(this::drain);
        draining = true;
      } catch (RejectedExecutionException closed) {
        finished = true;
      }
    }
  }

  /** Takes no more, and waits until the broker has the rest. */
  synchronized void finish() throws JMSException {
    finished = true;
    notifyAll();
    try {
      while (draining) {
        wait();
      }
    } catch (InterruptedException timedOut) {
      throw new JMSException("interrupted while acknowledging", null, timedOut);
    }
  }

  private void drain() {
    for (List<Message> batch = next(); !batch.isEmpty(); batch = next()) {
      try {
        inflow.acknowledge(batch);
        gather();
      } catch (JMSException | InterruptedException | RuntimeException failure) {
        // A later message of a key must not be removed while an earlier one stays.
        synchronized (this) {
          finished = true;
          waiting.clear();
        }
        onFailure.accept(failure);
      }
    }
  }

  @SuppressWarnings("WaitNotInLoop") // Waking early does no harm.
  private synchronized void gather() throws InterruptedException {
    if (!finished) {
      wait(GATHER_MILLIS);
    }
  }

  private synchronized List<Message> next() {
    List<Message> batch = waiting;
    waiting = new ArrayList<>();
    if (batch.isEmpty()) {
      draining = false;
      notifyAll();
    }
    return batch;
  }
}
