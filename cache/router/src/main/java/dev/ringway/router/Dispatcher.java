package dev.ringway.router;

import dev.ringway.pool.Destination;
import dev.ringway.pool.Lane;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Conversation;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.Routing;
import dev.ringway.protocol.Statistics;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;

/** Sends each request of one thread's clients to the servers that it concerns. */
final class Dispatcher<R extends Request> implements Forwarder<R> {
  private static final Message KEYS_APART =
      out ->
          out.writeLine(
              "-CROSSSLOT Keys in request are on different servers; give them one hash tag");

  private final Dialect<R> dialect;
  private final Lane lane;
  private final PoolSettings pool;

  private final R view;
  private final Splitter<R> splitter;
  private final Spares<Output> outputs = new Spares<>(Output::new, Output::capacity);
  private final Stragglers stragglers;
  private long requests;

  Dispatcher(Dialect<R> dialect, Loop loop, Lane lane, PoolSettings pool) {
    stragglers = new Stragglers(loop);
    this.dialect = dialect;
    this.lane = lane;
    this.pool = pool;

    view = dialect.newRequest();
    splitter = new Splitter<>(dialect, lane);
  }

  Session accept(Connection client, Statistics stats) {
    return accept(client, dialect.newConversation(stats, pool), this);
  }

  Session accept(Connection client, Conversation<R> conversation, Forwarder<R> forwarder) {
    ReplyQueue replies = new ReplyQueue(client, dialect.protocol(), outputs, stragglers);
    return new ClientSession<>(client, conversation, replies, forwarder, view);
  }

  @Override
  public void refresh() {
    lane.refresh();
  }

  @Override
  public boolean admits(R request, ReplyQueue replies) {
    if (!lane.admits(request)) {
      replies.waitFor(lane);
      return false;
    }
    // A command on all keys shares no link with some of the client's other requests.
    return request.keys() > 0 || !lane.usesHandover() || replies.admitsAlone();
  }

  @Override
  public void dispatch(R request, Call call) {
    requests++;
    if (request instanceof MemcachedRequest memcached && memcached.needsRewording()) {
      call.rewordFor(memcached);
    }
    Routing routing = request.routing();
    if (routing == Routing.NOT_ROUTED) {
      call.failed("a router does not pass this command on; send it to a server");
    } else if (routing == Routing.ONE_SERVER || (request.keys() == 1 && !isArrayOfOne(request))) {
      forward(request, call);
    } else if (request.keys() > 0) {
      splitter.split(request, call);
    } else if (routing == Routing.EACH_IN_TURN) {
      RingScan.answer((RespRequest) request, lane, call);
    } else if (routing == Routing.EVERY_SUM) {
      KeyCount.answer(lane, call);
    } else {
      flush(request, call);
    }
  }

  private void flush(R request, Call call) {
    boolean isDelayed = request instanceof MemcachedRequest flushAll && flushAll.expiry() > 0;
    if (isDelayed && lane.view().state().change() != null) {
      call.failed("keys that are moving would escape a delayed flush; flush at once, or later");
    } else if (lane.usesHandover()) {
      lane.handover().send(request, call);
    } else {
      splitter.sendToAll(request, call);
    }
  }

  /** MGET of one key: when its server is down, its miss is not a plain one. */
  private boolean isArrayOfOne(R request) {
    return request.routing() == Routing.SPLIT_VALUES && dialect.missOf(request) == null;
  }

  private void forward(R request, Call call) {
    int slot = lane.slotOf(request, request.keyArgument(0));
    int other = slotOfOtherKeys(slot, request);
    if (other != slot && !lane.isDeadEnd(slot) && !lane.isDeadEnd(other)) {
      call.answer(KEYS_APART);
      return;
    }
    Destination destination = lane.at(other != slot && lane.isDeadEnd(other) ? other : slot);
    if (request.isSilent() && destination.isSilent()) {
      destination.sendAndForget(request);
      call.answer(out -> {});
    } else {
      call.answerFailureWith(lane.isCache() ? dialect.missOf(request) : null);
      destination.send(request, call);
    }
  }

  /** Returns the slot given if all keys share it, and otherwise one that differs. */
  private int slotOfOtherKeys(int slot, R request) {
    for (int key = 1; key < request.keys(); key++) {
      int other = lane.slotOf(request, request.keyArgument(key));
      if (other != slot) {
        return other;
      }
    }
    return request.destination() == 0 ? slot : lane.slotOf(request, request.destination());
  }

  /** Read from other threads without a lock, so it may be a moment old. */
  long requests() {
    return requests;
  }

  void close() {
    lane.close();
  }
}
