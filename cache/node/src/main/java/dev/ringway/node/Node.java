package dev.ringway.node;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.protocol.Pinned;
import dev.ringway.protocol.Protocol;
import dev.ringway.protocol.Statistics;
import dev.ringway.store.Store;
import dev.ringway.transport.Address;
import dev.ringway.transport.Connection;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.FirstByteSession;
import dev.ringway.transport.Listener;
import dev.ringway.transport.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** A running cache node. */
public final class Node implements AutoCloseable {
  private final Run run = Run.random();
  private final Store store;
  private final Housekeeper housekeeper;
  private final Statistics stats;
  private final List<Worker> workers;
  private final List<Listener> listeners = new ArrayList<>();

  private Node(NodeSettings settings, EventLoops loops, LongSupplier wallClock) {
    CachedClock clock = new CachedClock(wallClock);
    store = new Store(settings.store(), clock, Pinned.PREFIX.getBytes(US_ASCII));
    housekeeper = new Housekeeper(store, clock, loops.loops().get(0));
    List<Keyspace> keyspaces =
        loops.loops().stream().map(loop -> new Keyspace(store, clock, housekeeper, run)).toList();
    List<Counts> counts = keyspaces.stream().map(Keyspace::counts).toList();
    int maxConnections = settings.listen().maxConnections();
    stats =
        new NodeFigures(store, run, counts, this::connections, maxConnections, clock).statistics();
    RespClients respClients = new RespClients();
    Subscriptions subscriptions = new Subscriptions(store);
    workers =
        loops.loops().stream()
            .map(
                loop ->
                    new Worker(
                        keyspaces.get(loop.index()),
                        stats,
                        respClients,
                        new Announcer(loop, subscriptions),
                        settings.credentials()))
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

  /** Returns its figures, by the names that INFO gives them. Any thread may call it. */
  public Map<String, String> info() {
    return stats.totals();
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

  private synchronized int connections() {
    return listeners.stream().mapToInt(Listener::openConnections).sum();
  }
}
