package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.pool.Pool;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Request;
import dev.ringway.protocol.Statistics;
import dev.ringway.transport.Address;
import dev.ringway.transport.Connection;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.Listener;
import dev.ringway.transport.Loop;
import dev.ringway.transport.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One listener of a pool, with a dispatcher behind it on each thread. */
final class Entrance {
  private final Pool pool;
  private final Protocol protocol;
  private final List<Loop> loops;
  private final List<Dispatcher<?>> dispatchers = new ArrayList<>();
  private final Statistics stats = new Statistics(this::report);

  /** A client can be asking for figures before the constructor has the listener in hand. */
  private final CompletableFuture<Listener> listener = new CompletableFuture<>();

  Entrance(Pool pool, Protocol protocol, ListenSettings listen, EventLoops threads) {
    this.pool = pool;
    this.protocol = protocol;
    loops = threads.loops();
    Dialect<? extends Request> dialect = Dialect.of(protocol);
    for (Loop loop : loops) {
      Lane lane = pool.openLane(loop, protocol);
      dispatchers.add(new Dispatcher<>(dialect, loop, lane, pool.settings()));
    }
    try {
      listener.complete(Listener.open(listen, threads, this::accept));
    } catch (RuntimeException failure) {
      closeLanes();
      throw failure;
    }
  }

  private Session accept(Connection client) {
    return dispatchers.get(client.loop().index()).accept(client, stats);
  }

  boolean serves(String poolName, Protocol wanted) {
    return protocol == wanted && pool.settings().name().equals(poolName);
  }

  Address address() {
    return listener.join().address();
  }

  void close() {
    listener.join().close();
    closeLanes();
  }

  private void closeLanes() {
    for (Loop loop : loops) {
      loop.execute(dispatchers.get(loop.index())::close);
    }
  }

  private void report(Statistics.Sink sink) {
    int clients = listener.thenApply(Listener::openConnections).getNow(1);
    sink.add("threads", "io_threads", loops.size());
    sink.add("curr_connections", "connected_clients", clients);
    sink.add("pool_servers", "pool_servers", pool.membership().state().members().servers().size());
    sink.add(
        "total_requests",
        "total_commands_processed",
        dispatchers.stream().mapToLong(Dispatcher::requests).sum());
  }
}
