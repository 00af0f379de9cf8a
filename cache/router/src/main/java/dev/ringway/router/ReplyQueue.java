package dev.ringway.router;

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
 *       bounded before sending: the queue admits no more calls than its {@link Window} allows.
 * </ul>
 *
 * <p>Confined to the client's loop.
 */
final class ReplyQueue {
  private static final int SEND_BYTES = 96 * 1024;

  private final Connection client;
  private final Protocol protocol;
  private final Spares<Output> outputs;
  private final Stragglers stragglers;
  private final Window window = new Window();
  private final Runnable flushTask = this::flushQueued;

  /** A ring of reusable calls, of which {@link #size} from {@link #head} on are in use. */
  private @Nullable Call[] calls = new Call[4];

  private int head;
  private int size;
  private @Nullable Output out;
  private int sizeBeforeReply;
  private long parkedBytes;
  private boolean flushIsQueued;
  private boolean straggling;
  private boolean closing;

  ReplyQueue(Connection client, Protocol protocol, Spares<Output> outputs, Stragglers stragglers) {
    this.stragglers = stragglers;
    this.client = client;
    this.protocol = protocol;
    this.outputs = outputs;
  }

  Protocol protocol() {
    return protocol;
  }

  /** Whether there is room for another call. If not, input is offered again once there is. */
  boolean admits() {
    if (closing || window.isFull(size)) {
      client.pause();
      return false;
    }
    return !client.isCongested();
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

  Output begin(Call call) {
    if (call != calls[head]) {
      Output parked = outputs.take();
      call.parked = parked;
      return parked;
    }
    Output direct = output();
    sizeBeforeReply = direct.size();
    return direct;
  }

  void end(Call call) {

    Output parked = call.parked;
    if (parked != null) {
      dropClientIfHoarding();
      parkedBytes += parked.size();
      window.answered(call.requestBytes, parked.size());
      return;
    }
    Output direct = output();
    window.answered(call.requestBytes, direct.size() - sizeBeforeReply);
    if (call.silent) {
      direct.truncate(sizeBeforeReply);
    }
    boolean readIsAnswered = false;
    do {
      if (direct.size() >= SEND_BYTES) {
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
    parkedBytes -= parked.size();
    call.parked = null;
    recycle(parked);
    return true;
  }

  /** Takes no more requests, and closes the connection after the last reply. */
  void closeWhenAnswered() {
    closing = true;
    flush();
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
    dropClientIfHoarding();
    client.send(replies.bytes(), 0, replies.size());
    replies.clear();
  }

  /** The window misjudges replies that suddenly grow. This is the limit behind it. */
  private void dropClientIfHoarding() {
    if (client.backlog() + parkedBytes > 2L * Connection.CONGESTED_BYTES
        && !client.hasMemoryFor(parkedBytes)) {
      client.abort(
          "its unread replies fill the router's memory; read them sooner, or ask for less");
    }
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
