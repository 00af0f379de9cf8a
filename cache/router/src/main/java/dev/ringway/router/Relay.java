package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.pool.LinkMode;
import dev.ringway.pool.PoolSettings;
import dev.ringway.protocol.MemcachedRequest;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.RequestParser;
import dev.ringway.protocol.RespRequest;
import dev.ringway.protocol.Routing;
import dev.ringway.protocol.Statistics;
import dev.ringway.transport.Connection;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A router whose owner decides when each request goes on, and when its lanes enter a new epoch.
 * Confined to its loop.
 */
public final class Relay<R extends Request> {
  private final Dialect<R> dialect;
  private final Switchboard<R> board;
  private final RequestParser<R> parser;

  private Relay(Dialect<R> dialect, PoolSettings pool, Loop loop, Function<LinkMode, Lane> opener) {
    this.dialect = dialect;
    Service service =
        Service.of(
            pool,
            pool.access().handoverCredentials(),
            /* sharesServers= */ false,
            new Statistics(sink -> {}),
            null);
    board =
        new Switchboard<>(
            dialect,
            service,
            loop,
            opener.apply(LinkMode.of(dialect.protocol())),
            opener,
            new Meter(/* sampler= */ null));
    parser = board.newCaller().conversation().parser();
  }

  public static Relay<?> of(
      Protocol protocol, PoolSettings pool, Loop loop, Function<LinkMode, Lane> opener) {
    return new Relay<>(Dialect.of(protocol), pool, loop, opener);
  }

  /** The lanes that it has open. */
  public List<Lane> lanes() {
    return board.lanes();
  }

  /** Serves a connection, whose requests about data go to {@code holder} in order. */
  public Session accept(Connection client, Consumer<HeldRequest> holder) {
    Caller<R> caller = board.newCaller();
    return board.accept(client, new Caller<>(caller.conversation(), new Holding(caller, holder)));
  }

  private final class Holding implements Forwarder<R> {
    private final Caller<R> caller;
    private final Consumer<HeldRequest> holder;

    Holding(Caller<R> caller, Consumer<HeldRequest> holder) {
      this.caller = caller;
      this.holder = holder;
    }

    @Override
    public void refresh() {}

    @Override
    public boolean admits(R request, ReplyQueue replies) {
      return true;
    }

    @Override
    public void dispatch(R request, Call call) {
      R copy = dialect.newRequest();
      byte[] bytes = request.copyOfWhole();
      parser.parse(bytes, 0, bytes.length, copy);
      holder.accept(
          new Held(copy, prepare(copy, call), caller.conversation().deadline().millisLeft()));
    }

    @Override
    public Errand prepare(R request, Call call) {
      return caller.forwarder().prepare(request, call);
    }

    @Override
    public void closed() {
      caller.forwarder().closed();
    }
  }

  private final class Held implements HeldRequest {
    private final R request;
    private final Errand errand;
    private final long arrivedNanos = System.nanoTime();
    private final long millisLeft;

    Held(R request, Errand errand, long millisLeft) {
      this.request = request;
      this.errand = errand;
      this.millisLeft = millisLeft;
    }

    @Override
    public void forEachKey(KeyVisitor visitor) {
      int database = lane().mode().database();
      for (Request each : errand.requests()) {
        for (int key = 0; key < each.keys(); key++) {
          show(database, each, each.keyArgument(key), visitor);
        }
        if (each.destination() != 0) {
          show(database, each, each.destination(), visitor);
        }
        if (each instanceof RespRequest resp && resp.otherDatabase() >= 0) {
          show(resp.otherDatabase(), each, each.keyArgument(each.keys() - 1), visitor);
        }
      }
    }

    private static void show(int database, Request request, int argument, KeyVisitor visitor) {
      visitor.visit(database, request.bytes(), request.offset(argument), request.length(argument));
    }

    @Override
    public boolean isAboutAllKeys() {
      return request.keys() == 0 && request.routing() != Routing.LOCAL;
    }

    @Override
    public Lane lane() {
      return errand.lane();
    }

    @Override
    public boolean isLate() {
      return errand.call().isAbandoned()
          || TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - arrivedNanos) >= millisLeft;
    }

    @Override
    public boolean mayMiss() {
      return lane().isCache()
          && !(request instanceof MemcachedRequest read && read.mayWin())
          && (request.routing() == Routing.SPLIT_VALUES || dialect.missOf(request) != null);
    }

    @Override
    public void forward() {
      errand.run();
    }

    @Override
    public void fail(String reason) {
      errand.call().failed(reason);
    }
  }
}
