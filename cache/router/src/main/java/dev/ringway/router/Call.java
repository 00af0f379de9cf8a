package dev.ringway.router;

import dev.ringway.pool.ReplyListener;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Reply;
import dev.ringway.protocol.Rewording;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One request's place in its client's {@link ReplyQueue}. Whoever answers it then lets go of it:
 * the queue uses it again.
 */
final class Call implements ReplyListener {
  private final ReplyQueue queue;
  private final Meter meter;
  private final @Nullable Consumer<Message> taker;
  private final Runnable cleanUp;
  private @Nullable Message replyOnFailure;
  private @Nullable Rewording rewording;
  private boolean rewords;
  private Lookup lookup = Lookup.NONE;
  private @Nullable Sample sample;

  boolean silent;
  int requestBytes;

  /** Whether it is the last of the requests that arrived together. */
  boolean endsRead;

  /** The reply, while it waits for earlier ones. */
  @Nullable Output parked;

  Call(ReplyQueue queue) {
    this(queue, null, () -> {});
  }

  private Call(ReplyQueue queue, @Nullable Consumer<Message> taker, Runnable cleanUp) {
    this.cleanUp = cleanUp;
    this.queue = queue;
    meter = queue.meter();
    this.taker = taker;
  }

  /** Returns a call on this one's behalf, whose answer is lent to the taker and not sent. */
  Call step(Consumer<Message> stepTaker) {
    return new Call(queue, stepTaker, cleanUp);
  }

  /** Returns this call with a task that runs before its answer, and on a fault in any step. */
  Call withCleanUp(Runnable task) {
    return new Call(
        queue,
        reply -> {
          task.run();
          answer(reply);
        },
        () -> {
          task.run();
          cleanUp.run();
        });
  }

  /** A fault in the task ends this call's client alone, and not the link that brought a reply. */
  void guard(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | OutOfMemoryError fault) {
      cleanUp.run();
      queue.failed(fault);
    }
  }

  /** Counts more bytes as this call's request. */
  void carry(int bytes) {
    requestBytes += bytes;
    queue.carry(bytes);
  }

  void reset(boolean isSilent, int bytes) {
    silent = isSilent;
    requestBytes = bytes;
    replyOnFailure = null;
    endsRead = false;
    rewords = false;
    lookup = Lookup.NONE;
    sample = null;
  }

  Meter meter() {
    return meter;
  }

  /** Says how a server's reply to this call shows a hit. */
  void expect(Lookup ofRequest) {
    lookup = ofRequest;
  }

  /** Lets the sample of its key learn of the reply. */
  void follow(Sample ofKey) {
    ofKey.place = 0;
    ofKey.next = null;
    sample = ofKey;
  }

  /** Its sampler uses it again, so it must be ended only once. */
  private @Nullable Sample takeSample() {
    Sample taken = sample;
    sample = null;
    return taken;
  }

  /** Makes the answer, whatever it will be, fit this request as its client sent it. */
  void rewordFor(MemcachedRequest request) {
    if (rewording == null) {
      rewording = new Rewording();
    }
    rewording.begin(request);
    rewords = true;
  }

  /** What the client gets if the server fails; null for an error. */
  void answerFailureWith(@Nullable Message reply) {
    replyOnFailure = reply;
  }

  /** Counts bytes that are held, or if negative no longer held, towards this reply. */
  void hold(long bytes) {
    queue.hold(bytes);
  }

  /** Whether the client is gone, so that nothing need be kept for it. */
  boolean isAbandoned() {
    return queue.isAbandoned();
  }

  void answer(Message reply) {
    Consumer<Message> stepTaker = taker;
    if (stepTaker != null) {
      guard(() -> stepTaker.accept(reply));
    } else {
      queue.answer(this, rewords && rewording != null ? rewording.of(reply) : reply);
    }
  }

  @Override
  public void replied(Reply reply) {
    meter.replied(lookup, 1, takeSample(), reply);
    answer(reply);
  }

  @Override
  public void failed(String reason) {
    meter.failed(lookup, 1, takeSample());
    answer(
        replyOnFailure != null ? replyOnFailure : out -> queue.protocol().writeError(out, reason));
  }
}
