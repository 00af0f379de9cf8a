package dev.ringway.node;

import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Statistics;
import dev.ringway.store.Store;
import dev.ringway.store.StoreStats;
import dev.ringway.transport.Address;
import dev.ringway.transport.Connection;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.FirstByteSession;
import dev.ringway.transport.Listener;
import dev.ringway.transport.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;

/** A running cache node. */
public final class Node implements AutoCloseable {
  private final Run run = Run.random();
  private final Store store;
  private final Housekeeper housekeeper;
  private final List<Worker> workers;
  private final List<Listener> listeners = new ArrayList<>();

  private Node(NodeSettings settings, EventLoops loops, LongSupplier wallClock) {
    CachedClock clock = new CachedClock(wallClock);
    store = new Store(settings.store(), clock);
    housekeeper = new Housekeeper(store, clock, loops.loops().get(0));
    Statistics stats =
        new Statistics(
            this::report,
            () -> StoreFigures.redis(store, clock.getAsLong()),
            StoreFigures.memcachedSettings(store),
            clock);
    RespClients respClients = new RespClients();
    workers =
        loops.loops().stream()
            .map(
                loop ->
                    new Worker(new Keyspace(store, clock, housekeeper, run), stats, respClients))
            .toList();
  }

  /**
   * Starts serving on these loops, which stay the caller's to close.
   *
   * @throws dev.ringway.transport.ListenException if an address cannot be had
   */
  public static Node start(NodeSettings settings, EventLoops loops) {
    return start(settings, loops, System::currentTimeMillis);
  }

  static Node start(NodeSettings settings, EventLoops loops, LongSupplier wallClock) {
    Node node = new Node(settings, loops, wallClock);
    try {
      node.listen(settings, loops);
    } catch (RuntimeException failure) {
      node.close();
      throw failure;
    }
    return node;
  }

  private synchronized void listen(NodeSettings settings, EventLoops loops) {
    listeners.add(Listener.open(settings.listen(), loops, this::eitherProtocol));
    if (settings.respListen() != null) {
      listeners.add(
          Listener.open(settings.respListen(), loops, client -> workerOf(client).resp(client)));
    }
    housekeeper.start();
  }

  private Session eitherProtocol(Connection client) {
    Worker worker = workerOf(client);
    return new FirstByteSession(
        client,
        first ->
            Protocol.beginningWith(first) == Protocol.RESP
                ? worker.resp(client)
                : worker.memcached(client));
  }

  private Worker workerOf(Connection client) {
    return workers.get(client.loop().index());
  }

  /** The address that answers both protocols. */
  public Address address() {
    return listeners.get(0).address();
  }

  @Override
  public void close() {
    housekeeper.stop();
    listeners.forEach(Listener::close);
  }

  private synchronized void report(Statistics.Sink sink) {
    StoreStats held = store.stats();
    long hits = total(counts -> counts.hits);
    long misses = total(counts -> counts.misses);
    sink.add("run_id", "run_id", run.id());
    sink.add("threads", "io_threads", workers.size());
    sink.add(
        "curr_connections",
        "connected_clients",
        listeners.stream().mapToInt(Listener::openConnections).sum());
    sink.add("cmd_get", "keyspace_reads", hits + misses);
    sink.add("cmd_set", "keyspace_writes", total(counts -> counts.writes));
    sink.add("get_hits", "keyspace_hits", hits);
    sink.add("get_misses", "keyspace_misses", misses);
    sink.add("curr_items", "keys", held.items());
    sink.add("bytes", "used_memory", held.usedBytes());
    sink.add("limit_maxbytes", "maxmemory", held.limitBytes());
    sink.add("evictions", "evicted_keys", held.evictions());
    sink.add("reclaimed", "expired_keys", held.expirations());
  }

  private long total(ToLongFunction<Keyspace.Counts> figure) {
    return workers.stream().map(Worker::counts).mapToLong(figure).sum();
  }
}
