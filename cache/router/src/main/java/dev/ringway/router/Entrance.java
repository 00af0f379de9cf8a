package dev.ringway.router;

import dev.ringway.pool.Lane;
import dev.ringway.pool.Pool;
import dev.ringway.protocol.Credentials;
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
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One listener of a pool, with a switchboard behind it on each thread. */
final class Entrance {
  private final Pool pool;
  private final Protocol protocol;
  private final List<Loop> loops;
  private final int maxConnections;
  private final LongAdder accepted = new LongAdder();
  private final List<Switchboard<?>> boards = new ArrayList<>();
  private final @Nullable Scripts scripts;
  private final Statistics stats = new Statistics(this::report);

  /** A client can be asking for figures before the constructor has the listener in hand. */
  private final CompletableFuture<Listener> listener = new CompletableFuture<>();

  Entrance(
      Pool pool,
      PoolMeter meters,
      @Nullable Credentials credentials,
      boolean sharesServers,
      Protocol protocol,
      ListenSettings listen,
      EventLoops threads) {
    this.pool = pool;
    maxConnections = listen.maxConnections();
    this.protocol = protocol;
    loops = threads.loops();
    Dialect<? extends Request> dialect = Dialect.of(protocol);
    scripts = protocol == Protocol.RESP ? new Scripts(pool, loops.get(0)) : null;
    Service service = Service.of(pool.settings(), credentials, sharesServers, stats, scripts);
    for (Loop loop : loops) {
      Lane first = pool.openLane(loop, protocol);
      boards.add(
          new Switchboard<>(
              dialect, service, loop, first, mode -> pool.openLane(loop, mode), meters.newMeter()));
    }
    try {
      listener.complete(Listener.open(listen, threads, this::accept));
    } catch (RuntimeException failure) {
      closeLanes();
      throw failure;
    }
  }

  private Session accept(Connection client) {
    accepted.increment();
    return boards.get(client.loop().index()).accept(client);
  }

  boolean serves(String poolName, Protocol wanted) {
    return protocol == wanted && serves(poolName);
  }

  boolean serves(String poolName) {
    return pool.settings().name().equals(poolName);
  }

  Address address() {
    return listener.join().address();
  }

  Listener listener() {
    return listener.join();
  }

  /** Whether the servers have answered every request and every delete that is owed. Blocks. */
  boolean isSettled() {
    return askLanes(Lane::isSettled).allMatch(isSettled -> isSettled);
  }

  /** See {@link Lane#owedNodes}. Blocks. */
  Stream<String> owedNodes() {
    return askLanes(Lane::owedNodes).flatMap(List::stream);
  }

  private <T> Stream<T> askLanes(Function<Lane, T> question) {
    return boards.stream()
        .map(
            board ->
                CompletableFuture.supplyAsync(
                    () -> board.lanes().stream().map(question).toList(), board.loop()))
        .flatMap(answers -> answers.join().stream());
  }

  void close() {
    listener.join().close();
    closeLanes();
  }

  private void closeLanes() {
    for (Loop loop : loops) {
      loop.execute(boards.get(loop.index())::close);
    }
    if (scripts != null) {
      scripts.close();
    }
  }

  private void report(Statistics.Sink sink) {
    int clients = listener.thenApply(Listener::openConnections).getNow(1);
    sink.add("threads", "io_threads", loops.size());
    sink.add("curr_connections", "connected_clients", clients);
    sink.add("pool_servers", "pool_servers", pool.membership().state().members().servers().size());
    sink.add("max_connections", "maxclients", maxConnections);
    sink.count("total_connections", "total_connections_received", accepted.sum());
    sink.count(
        "total_requests",
        "total_commands_processed",
        boards.stream().mapToLong(board -> board.meter().get(Meter.Count.REQUESTS)).sum());
  }
}
