package dev.ringway.node;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ringway.node.restart.Host;
import dev.ringway.node.restart.WarmRestart;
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
import dev.ringway.transport.TimeLimit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A running cache node. */
public final class Node implements AutoCloseable {
  /** Requests run as they arrive, so a stop waits only for replies to leave. */
  private static final Duration DRAIN_LIMIT = Duration.ofSeconds(1);

  /** A leader asks five times in a second. */
  private static final Duration LEADER_LIMIT = Duration.ofSeconds(3);

  private final Run run = Run.random();
  private final Store store;
  private final Housekeeper housekeeper;
  private final Statistics stats;
  private final List<Worker> workers;
  private final List<Listener> listeners = new ArrayList<>();
  private final CompletableFuture<Void> serving = new CompletableFuture<>();
  private final @Nullable WarmRestart restart;

  private Node(NodeSettings settings, EventLoops loops, LongSupplier wallClock) {
    CachedClock clock = new CachedClock(wallClock);
    store = new Store(settings.store(), clock, Pinned.PREFIX.getBytes(US_ASCII));
    housekeeper = new Housekeeper(store, clock, loops.loops().get(0));
    Host host =
        new Host(
            store, settings.listen().address().toString(), run.id(), run.tokenSalt(), wallClock);
    WarmRestart warm =
        settings.restart() == null ? null : new WarmRestart(settings.restart(), host);
    restart = warm;
    List<Keyspace> keyspaces =
        loops.loops().stream().map(loop -> new Keyspace(store, clock, housekeeper, run)).toList();
    List<Counts> counts = keyspaces.stream().map(Keyspace::counts).toList();
    int maxConnections = settings.listen().maxConnections();
    stats =
        new NodeFigures(store, run, counts, this::connections, maxConnections, clock)
            .statistics(warm == null ? sink -> {} : warm::report);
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
   * @throws dev.ringway.node.restart.SnapshotException if the snapshot's folder is unfit
   */
  public static Node start(NodeSettings settings, EventLoops loops) {
    return start(settings, loops, System::currentTimeMillis);
  }

  static Node start(NodeSettings settings, EventLoops loops, LongSupplier wallClock) {
    Node node = new Node(settings, loops, wallClock);
    try {
      node.serve(settings, loops);
    } catch (RuntimeException failure) {
      node.close();
      throw failure;
    }
    return node;
  }

  /** The snapshot is used up only once the ports are had, and before any request is read. */
  private void serve(NodeSettings settings, EventLoops loops) {
    if (restart != null) {
      housekeeper.flushAt(restart.restore());
    }
    listen(settings, loops);
    if (restart != null) {
      restart.consume(loops.loops().get(0));
    }
    serving.complete(null);
  }

  private synchronized void listen(NodeSettings settings, EventLoops loops) {
    listeners.add(Listener.open(settings.listen(), loops, this::eitherProtocol));
    if (settings.respListen() != null) {
      listeners.add(
          Listener.open(settings.respListen(), loops, client -> admit(client).resp(client)));
    }
    housekeeper.start();
  }

  private Session eitherProtocol(Connection client) {
    Worker worker = admit(client);
    return new FirstByteSession(
        client,
        first ->
            Protocol.beginningWith(first) == Protocol.RESP
                ? worker.resp(client)
                : worker.memcached(client));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // resuming cannot fail
  private Worker admit(Connection client) {
    if (!serving.isDone()) {
      client.pause();
      serving.thenRunAsync(client::resume, client.loop());
    }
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

  /**
   * Lets the rings of those that save snapshots know that they are about to stop, so that they are
   * not failed over meanwhile. They serve on. Blocks for three seconds at most.
   */
  public static void announceStop(Collection<Node> nodes) {
    List<WarmRestart> restarts =
        nodes.stream().flatMap(node -> Stream.ofNullable(node.restart)).toList();
    restarts.forEach(WarmRestart::announceStop);
    TimeLimit limit = TimeLimit.after(LEADER_LIMIT);
    restarts.forEach(restart -> restart.awaitGrace(limit));
  }

  /**
   * Answers what has arrived, closes, and saves a snapshot if it is set to.
   *
   * @return false if that failed, which has been logged
   */
  public boolean stop() {
    try {
      Listener.drain(listeners, TimeLimit.after(DRAIN_LIMIT));
      stopServing();
      housekeeper.catchUp();
      return restart == null || restart.save(housekeeper.delayedFlush());
    } finally {
      close();
    }
  }

  private void stopServing() {
    housekeeper.stop();
    listeners.forEach(Listener::close);
  }

  /** Ends at once, and saves nothing. */
  @Override
  public void close() {
    stopServing();
    if (restart != null) {
      restart.close();
    }
  }

  private synchronized int connections() {
    return listeners.stream().mapToInt(Listener::openConnections).sum();
  }
}
