package dev.ringway.edge;

import dev.ringway.edge.cache.CacheLimits;
import dev.ringway.edge.cache.HttpCache;
import dev.ringway.edge.cache.Purge;
import dev.ringway.edge.cache.PurgeRelay;
import dev.ringway.edge.cache.Warmup;
import dev.ringway.edge.http.Handler;
import dev.ringway.edge.proxy.Group;
import dev.ringway.edge.proxy.Proxies;
import dev.ringway.edge.queue.QueueSettings;
import dev.ringway.edge.queue.RequestQueue;
import dev.ringway.edge.server.AccessLog;
import dev.ringway.edge.server.HeadBudget;
import dev.ringway.edge.server.HttpServer;
import dev.ringway.edge.server.LogFile;
import dev.ringway.edge.server.Service;
import dev.ringway.edge.wire.Kinship;
import dev.ringway.edge.wire.Watch;
import dev.ringway.transport.Address;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.ListenSettings;
import dev.ringway.transport.Loop;
import dev.ringway.transport.TimeLimit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running edge. Its methods are for any thread but its own loops. */
public final class Edge implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Edge.class);
  private static final Duration SWEEP_PERIOD = Duration.ofSeconds(1);

  private final EventLoops loops;
  private final Loop chores;
  private final RequestQueue.Opener queueOpener;
  private final List<Watch> watches;
  private final HeadBudget heads;
  private final Proxies proxies;
  private final HttpCache cache;
  private final PurgeRelay purges;
  private final LogFile logFile = new LogFile();
  private final List<HttpServer> servers = new CopyOnWriteArrayList<>();
  private volatile Map<String, Group> groups = Map.of();
  private volatile EdgeSettings settings;
  private volatile @Nullable Handler routes;
  private volatile boolean closed;

  private Edge(EdgeSettings settings, EventLoops loops, RequestQueue.Opener queueOpener) {
    this.queueOpener = queueOpener;
    this.settings = settings;
    this.loops = loops;
    chores = loops.loops().get(0);
    watches = loops.loops().stream().map(Watch::new).toList();
    heads = new HeadBudget(settings.headBytes);
    proxies = new Proxies(watches);
    cache = new HttpCache(settings.cacheLimits, watches.size(), System::currentTimeMillis);
    purges = new PurgeRelay(cache, chores);
  }

  /**
   * Starts serving. Close it before the loops.
   *
   * @throws dev.ringway.transport.ListenException if an address cannot be had
   * @throws IllegalArgumentException with the cause and the fix, if a setting will not do
   */
  public static Edge start(EdgeSettings settings, EventLoops loops) {
    return start(settings, loops, RequestQueue.Opener.NONE);
  }

  /** Starts an edge that may have queue routes. */
  public static Edge start(EdgeSettings settings, EventLoops loops, RequestQueue.Opener queues) {
    Edge edge = new Edge(settings, loops, queues);
    try {
      edge.apply(settings.checked());
    } catch (RuntimeException failed) {
      edge.close();
      throw failed;
    }
    edge.sweep();
    return edge;
  }

  /**
   * Takes new settings. Connections, requests in flight and the cache stay as they are.
   *
   * @throws IllegalArgumentException with the cause and the fix; then nothing has changed
   */
  public synchronized void reload(EdgeSettings next) {
    if (closed) {
      throw new IllegalArgumentException("the edge is shutting down; start it again");
    }
    if (!fixedPartOf(next).equals(fixedPartOf(settings))) {
      throw new IllegalArgumentException(
          "a reload cannot change the listeners or the cache's sizes; undo that, or restart");
    }
    apply(next.checked());
  }

  private record FixedPart(
      List<ListenSettings> listeners, List<Boolean> kinds, CacheLimits cache) {}

  private static FixedPart fixedPartOf(EdgeSettings settings) {
    return new FixedPart(
        settings.ports.stream().map(EdgeSettings.Port::listen).toList(),
        settings.ports.stream().map(port -> port.forward() == null).toList(),
        settings.cacheLimits);
  }

  private void apply(EdgeSettings next) {
    Map<QueueSettings, RequestQueue> queues = openQueues(next);
    if (next.accessLog != null) {
      LogFile.checkWritable(next.accessLog);
      logFile.writeTo(next.accessLog);
    }
    regroup(next);
    Kinship kinship = next.purgeSecret == null ? null : new Kinship(next.purgeSecret);
    Layers layers = new Layers(proxies, cache, groups, kinship, queues);
    Handler routed = layers.forRoutes(next.routes);
    Group parents = groups.get(EdgeSettings.PARENTS);
    purges.configure(next.purgeSecret, parents == null ? Map.of() : proxies.toEach(parents));
    for (int i = 0; i < next.ports.size(); i++) {
      EdgeSettings.Port port = next.ports.get(i);
      Service service =
          new Service(
              port.forward() == null ? purges.over(routed) : layers.forForwardProxy(port.forward()),
              port.forward() != null,
              port.tls(),
              next.clientLimits,
              client -> next.trustedProxies.stream().anyMatch(network -> network.has(client)),
              kinship,
              next.accessLog == null ? null : new AccessLog(logFile::add));
      if (i < servers.size()) {
        servers.get(i).serve(service);
      } else {
        servers.add(new HttpServer(port.listen(), loops, watches, heads, service));
      }
    }
    routes = routed;
    settings = next;
  }

  private Map<QueueSettings, RequestQueue> openQueues(EdgeSettings next) {
    Map<QueueSettings, RequestQueue> queues = new LinkedHashMap<>();
    for (Route route : next.routes) {
      if (route.to() instanceof Route.Queue queue) {
        queues.computeIfAbsent(queue.settings(), queueOpener::open);
      }
    }
    return queues;
  }

  private void regroup(EdgeSettings next) {
    Map<String, Group> leaving = new LinkedHashMap<>(groups);
    Map<String, Group> staying = new LinkedHashMap<>();
    next.groups.forEach(
        (name, wanted) -> {
          Group group = leaving.remove(name);
          if (group != null) {
            group.reconfigure(wanted);
          }
          staying.put(name, group != null ? group : proxies.group(name, wanted));
        });
    leaving.values().forEach(Group::close);
    groups = staying;
  }

  private void sweep() {
    if (!closed) {
      chores.after(SWEEP_PERIOD, this::sweep);
      cache.sweep();
    }
  }

  /** One for each port of the settings, with the real number where 0 was asked for. */
  public List<Address> addresses() {
    return servers.stream().map(HttpServer::address).toList();
  }

  public List<Group> groups() {
    return new ArrayList<>(groups.values());
  }

  /** Completes with a line for each edge above this one that did not confirm the purge. */
  public CompletableFuture<List<String>> purge(Purge purge) {
    return purges.purge(purge);
  }

  public CompletableFuture<Warmup.Report> warm(List<String> urls) {
    return Warmup.run(urls, Objects.requireNonNull(routes), chores);
  }

  public Map<String, Long> figures() {
    Map<String, Long> figures = new LinkedHashMap<>();
    figures.put("connections", total(HttpServer::openConnections));
    figures.put("requests", total(HttpServer::requests));
    figures.put("log_lines_dropped", logFile.dropped());
    return figures;
  }

  public Map<String, Long> cacheFigures() {
    return cache.stats();
  }

  private long total(ToLongFunction<HttpServer> figure) {
    return servers.stream().mapToLong(figure).sum();
  }

  /**
   * Stops accepting, and waits up to the settings' limit for what has been asked to be answered.
   */
  @Override
  public synchronized void close() {
    closed = true;
    servers.forEach(HttpServer::drain);
    purges.close();
    TimeLimit.after(settings.shutdownLimit).await(() -> total(HttpServer::openConnections) == 0);
    long left = total(HttpServer::openConnections);
    if (left > 0) {
      LOG.warn("Closing {} connections that outlasted the shutdown's limit", left);
    }
    servers.forEach(HttpServer::close);
    groups.values().forEach(Group::close);
    logFile.close();
  }
}
