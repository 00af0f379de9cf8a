package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Protocol;
import dev.ringway.transport.Connection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives one client its replies in the order of its requests, whichever server answers first.
 *
 * <ul>
 *   <li>The oldest call writes straight to the client's output; any other parks its reply.
 *   <li>Requests that arrived together are answered in one write, as a single server would.
 *   <li>A server's replies must be read whether or not this client reads its own, so memory is
 *       bounded before sending: the queue admits no more calls than its {@link Window} allows. What
 *       it parks counts towards the budget of all connections.
 * </ul>
 *
 * <p>Confined to the client's loop.
 */
final class ReplyQueue {

  private final Connection client;
  private final Protocol protocol;
  private final Spares<Output> outputs;
  private final Stragglers stragglers;
  private final Meter meter;
  private final Window window = new Window();
  private final Runnable flushTask = this::flushQueued;
  private final Runnable resumeTask;

  /** A ring of reusable calls, of which {@link #size} from {@link #head} on are in use. */
  private @Nullable Call[] calls = new Call[4];

  private int head;
  private int size;
  private @Nullable Output out;

  private boolean flushIsQueued;
  private boolean straggling;
  private boolean closing;

  ReplyQueue(
      Connection client,
      Protocol protocol,
      Spares<Output> outputs,
      Stragglers stragglers,
      Meter meter) {
    this.meter = meter;
    this.stragglers = stragglers;
    this.client = client;
    resumeTask = client::resume;
    this.protocol = protocol;
    this.outputs = outputs;
  }

  Meter meter() {
    return meter;
  }

  /** Whether the connection was to end after the last reply, rather than break off. */
  boolean endsInOrder() {
    return closing;
  }

  Protocol protocol() {
    return protocol;
  }

  /** Whether there is room for another call. If not, input is offered again once there is. */
  boolean admits() {
    if (closing || window.isFull(size) || isAbandoned()) {
      client.pause();
      return false;
    }
    return !client.isCongested();
  }

  /** Holds the client's input back until the lane may have changed. */
  void waitFor(Lane lane) {
    client.pause();
    lane.whenChanged(resumeTask);
  }

  /** Whether a call can now run with no other beside it. If not, input is offered again later. */
  boolean admitsAlone() {
    if (admitsFirst()) {
      window.narrowToOne();
    }
    return size == 0;
  }

  /** Whether all earlier calls are answered. If not, input is offered again later. */
  boolean admitsFirst() {
    if (size > 0) {
      client.pause();
    }
    return size == 0;
  }

  Call add(boolean silent, int requestBytes) {
    if (size == calls.length) {
      grow();
    }
    if (size == 0) {
      client.loop().addClientsWaiting(1);
    }
    int slot = slot(size++);
    Call call = calls[slot];
    if (call == null) {
      call = new Call(this);
      calls[slot] = call;
    }
    call.reset(silent, requestBytes);
    window.opened(requestBytes);
    return call;
  }

  /** Marks the newest call as the last of those that arrived together. */
  void endOfRead() {
    if (size > 0) {
      Objects.requireNonNull(calls[slot(size - 1)]).endsRead = true;
    }
  }

  /** A fault here ends this client alone, and not the server's link that brought the reply. */
  void answer(Call call, Message reply) {
    if (isAbandoned()) {
      abandon();
      return;
    }
    try {
      if (call == calls[head]) {
        answerOldest(call, reply);
      } else {
        park(call, reply);
      }
    } catch (RuntimeException | OutOfMemoryError fault) {
      client.failed(fault);
    }
  }

  private void park(Call call, Message reply) {
    Output parked = outputs.take();
    reply.writeTo(parked);
    call.parked = parked;
    client.hold(parked.size());
    window.answered(call.requestBytes, parked.size());
  }

  private void answerOldest(Call call, Message reply) {
    Output direct = output();
    int before = direct.size();
    reply.writeTo(direct);
    window.answered(call.requestBytes, direct.size() - before);
    if (call.silent) {
      direct.truncate(before);
    }
    boolean readIsAnswered = false;
    do {
      if (direct.size() >= Connection.FULL_WRITE_BYTES) {
        send(direct);
      }
      readIsAnswered |= Objects.requireNonNull(calls[head]).endsRead;
      head = slot(1);
      size--;
    } while (size > 0 && unpark(Objects.requireNonNull(calls[head]), direct));
    if (size == 0) {
      client.loop().addClientsWaiting(-1);
    }
    flushLater(readIsAnswered || size == 0);
  }

  private void flushLater(boolean thisRound) {
    if (thisRound && !flushIsQueued) {
      flushIsQueued = true;
      client.loop().afterReads(flushTask);
    } else if (!flushIsQueued && !straggling) {
      straggling = true;
      stragglers.add(this);
    }
  }

  void holdEnded() {
    straggling = false;
    flush();
  }

  private void flushQueued() {
    flushIsQueued = false;
    flush();
  }

  private boolean unpark(Call call, Output target) {
    Output parked = call.parked;
    if (parked == null) {
      return false;
    }
    if (!call.silent) {
      target.write(parked.bytes(), 0, parked.size());
    }
    client.hold(-parked.size());
    call.parked = null;
    recycle(parked);
    return true;
  }

  /** Takes no more requests, and closes the connection at the flush after the last reply. */
  void closeWhenAnswered() {
    closing = true;
  }

  void failed(Throwable fault) {
    client.failed(fault);
  }

  void carry(int requestBytes) {
    window.opened(requestBytes);
  }

  void hold(long bytes) {
    client.hold(bytes);
  }

  /** Whether every reply has been sent. */
  boolean isEmpty() {
    return size == 0 && out == null;
  }

  boolean isAbandoned() {
    return client.isClosing();
  }

  /** Lets go of all that is kept for a client that is gone. Replies still to come are dropped. */
  void abandon() {
    if (size > 0) {
      client.loop().addClientsWaiting(-1);
    }
    for (; size > 0; size--) {
      Call call = Objects.requireNonNull(calls[slot(size - 1)]);
      if (call.parked != null) {
        client.hold(-call.parked.size());
        call.parked = null;
      }
    }
  }

  void flush() {
    if (out != null) {
      send(out);
      recycle(out);
      out = null;
    }
    if (closing && size == 0) {
      client.finish();
    } else if (!closing && !window.isFull(size)) {
      client.resume();
      client.finishIfDrained();
    }
  }

  /** The output is held only until it is flushed, so an idle client has none. */
  private Output output() {
    if (out == null) {
      out = outputs.take();
    }
    return out;
  }

  private void send(Output replies) {

    client.send(replies.bytes(), 0, replies.size());
    replies.clear();
  }

  private void recycle(Output used) {
    used.clear();
    outputs.give(used);
  }

  private int slot(int distance) {
    return (head + distance) & (calls.length - 1);
  }

  private void grow() {
    @Nullable Call[] more = new Call[2 * calls.length];
    for (int i = 0; i < size; i++) {
      more[i] = calls[slot(i)];
    }
    calls = more;
    head = 0;
  }
}
