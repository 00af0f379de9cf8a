package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.pool.PoolSettings;
import dev.ringway.pool.ServerLink;
import dev.ringway.protocol.Message;
import dev.ringway.protocol.Output;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.Routing;
import dev.ringway.protocol.Statistics;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;

/** Sends each request of one thread's clients to the servers that it concerns. */
final class Dispatcher<R extends Request> {
  private static final Message KEYS_APART =
      out ->
          out.writeLine(
              "-CROSSSLOT Keys in request are on different servers; give them one hash tag");

  private final Dialect<R> dialect;
  private final Lane lane;
  private final PoolSettings pool;
  private final boolean isCache;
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
    isCache = pool.data() == PoolSettings.Data.CACHE;
    view = dialect.newRequest();
    splitter = new Splitter<>(dialect, lane, isCache);
  }

  Session accept(Connection client, Statistics stats) {
    ReplyQueue replies = new ReplyQueue(client, dialect.protocol(), outputs, stragglers);
    return new ClientSession<>(client, dialect.newConversation(stats, pool), replies, this, view);
  }

  /** The call is answered exactly once, perhaps before this returns. */
  void dispatch(R request, Call call) {
    requests++;
    Routing routing = request.routing();
    if (routing == Routing.ONE_SERVER || (request.keys() == 1 && !isArrayOfOne(request))) {
      forward(request, call);
    } else if (routing == Routing.NOT_ROUTED || routing == Routing.EACH_IN_TURN) {
      call.failed("a router does not pass this command on");
    } else if (request.keys() == 0) {
      splitter.sendToAll(request, call);
    } else {
      splitter.split(request, call);
    }
  }

  /** MGET of one key: when its server is down, its miss is not a plain one. */
  private boolean isArrayOfOne(R request) {
    return request.routing() == Routing.SPLIT_VALUES && dialect.missOf(request) == null;
  }

  private void forward(R request, Call call) {
    int owner = lane.ownerOf(request, request.keyArgument(0));
    if (!ownsOtherKeys(owner, request)) {
      call.answer(KEYS_APART);
      return;
    }
    ServerLink link = lane.link(owner);
    if (request.isSilent() && link.isSilent()) {
      link.sendAndForget(request);
      call.answer(out -> {});
    } else {
      call.answerFailureWith(isCache ? dialect.missOf(request) : null);
      link.send(request, call);
    }
  }

  private boolean ownsOtherKeys(int server, R request) {
    for (int key = 1; key < request.keys(); key++) {
      if (lane.ownerOf(request, request.keyArgument(key)) != server) {
        return false;
      }
    }
    int destination = dialect.destinationOf(request);
    return destination == 0 || lane.ownerOf(request, destination) == server;
  }

  /** Read from other threads without a lock, so it may be a moment old. */
  long requests() {
    return requests;
  }

  void close() {
    lane.close();
  }
}
