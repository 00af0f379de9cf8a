package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.Conversation;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RequestParser;
import dev.ringway.protocol.Routing;
import dev.ringway.protocol.Statistics;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A router whose owner decides when each request goes on. Confined to its loop. */
public final class Relay<R extends Request> {
  private final Dialect<R> dialect;
  private final PoolSettings pool;
  private final Lane lane;
  private final Dispatcher<R> dispatcher;
  private final Statistics stats = new Statistics(sink -> {});
  private final RequestParser<R> parser;

  private Relay(Dialect<R> dialect, PoolSettings pool, Loop loop, Lane lane) {
    this.dialect = dialect;
    this.pool = pool;
    this.lane = lane;
    dispatcher = new Dispatcher<>(dialect, loop, lane, pool);
    parser = dialect.newConversation(stats, pool).parser();
  }

  public static Relay<?> of(Protocol protocol, PoolSettings pool, Loop loop, Lane lane) {
    return new Relay<>(Dialect.of(protocol), pool, loop, lane);
  }

  /** Serves a connection, whose requests about data go to {@code holder} in order. */
  public Session accept(Connection client, Consumer<HeldRequest> holder) {
    Conversation<R> conversation = dialect.newConversation(stats, pool);
    return dispatcher.accept(
        client,
        conversation,
        new Forwarder<>() {
          @Override
          public void refresh() {}

          @Override
          public boolean admits(R request, ReplyQueue replies) {
            return true;
          }

          @Override
          public void dispatch(R request, Call call) {
            holder.accept(new Held(request, call, conversation.deadline().millisLeft()));
          }
        });
  }

  private final class Held implements HeldRequest {
    private final R copy = dialect.newRequest();
    private final Call call;
    private final long arrivedNanos = System.nanoTime();
    private final long millisLeft;

    Held(R request, Call call, long millisLeft) {
      this.call = call;
      this.millisLeft = millisLeft;
      byte[] bytes = request.copyOfWhole();
      parser.parse(bytes, 0, bytes.length, copy);
    }

    @Override
    public Request request() {
      return copy;
    }

    @Override
    public boolean isLate() {
      return call.isAbandoned()
          || TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - arrivedNanos) >= millisLeft;
    }

    @Override
    public boolean mayMiss() {
      return lane.isCache()
          && !(copy instanceof MemcachedRequest read && read.mayWin())
          && (copy.routing() == Routing.SPLIT_VALUES || dialect.missOf(copy) != null);
    }

    @Override
    public void forward() {
      dispatcher.dispatch(copy, call);
    }

    @Override
    public void fail(String reason) {
      call.failed(reason);
    }
  }
}
