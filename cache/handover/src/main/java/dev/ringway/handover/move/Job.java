package dev.ringway.handover.move;

import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.Reply;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some requests to servers, each after the reply to the last. A timeout fails those who wait for
 * the job, but does not end it: its request may yet run, and nothing may pass that.
 */
abstract class Job implements ReplyListener {
  final Jobs jobs;
  private final List<Outcome> outcomes = new ArrayList<>(1);
  private @Nullable String failure;
  private boolean ended;

  Job(Jobs jobs) {
    this.jobs = jobs;
  }

  abstract void start();

  /** Takes a reply that is no error. */
  abstract void proceed(Reply reply);

  /** Returns the key that it moves, if it moves one. */
  @Nullable Key movedKey() {
    return null;
  }

  /** Whether no other job may run beside it. */
  boolean runsAlone() {
    return false;
  }

  /** Adds what the job knows to the reason for its failure. */
  String explain(String reason) {
    return reason;
  }

  /** Called when it fails. */
  void abandon() {}

  final void reportTo(Outcome outcome) {
    if (failure == null) {
      outcomes.add(outcome);
    } else {
      outcome.failed(failure);
    }
  }

  @Override
  public final void replied(Reply reply) {
    if (ended) {
      return;
    }
    if (reply.isError()) {
      refused(reply);
    } else {
      proceed(reply);
    }
  }

  void refused(Reply error) {
    failed("a server refused to let a key move: " + error);
  }

  final void succeed(long bytes) {
    ended = true;
    jobs.ended(this, bytes);
    outcomes.forEach(outcome -> outcome.succeeded(bytes));
  }

  @Override
  public final void failed(String reason) {
    if (!ended) {
      ended = true;
      abandon();
      jobs.ended(this, 0);
      giveUp(reason);
    }
  }

  @Override
  public final ReplyListener timedOut(String reason) {
    if (!ended) {
      giveUp(reason);
    }
    return this;
  }

  /** Fails those who wait, now and later. */
  final void giveUp(String reason) {
    String explained = explain(reason);
    failure = explained;
    List<Outcome> waiting = List.copyOf(outcomes);
    outcomes.clear();
    waiting.forEach(outcome -> outcome.failed(explained));
  }
}
