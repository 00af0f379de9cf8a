package dev.ringway.client;

import dev.ringway.client.codec.Codec;
import dev.ringway.pool.Lane;
import dev.ringway.pool.Pool;
import dev.ringway.ring.Server;
import dev.ringway.ring.change.RingState;
import dev.ringway.transport.EventLoops;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * A process's connections to one ring. Make one, share it between threads, and close it at the end.
 *
 * <pre>{@code
 * RingwayClient client = RingwayClient.builder().nodes("127.0.0.1:7101").connect();
 * LoadingCache<Long, User> users = client.cache("users", Codecs.json(User.class)).build(db::find);
 * User user = users.get(42L);
 * }</pre>
 */
public final class RingwayClient implements AutoCloseable {
  private final ClientSettings settings;
  private final Pool pool;
  private final Runnable leaveRing;
  private final EventLoops loops = EventLoops.startForClient("ringway-client-io");
  private final Workers workers = new Workers();
  private final Engine engine;
  private final NearCaches nearCaches;
  private final Set<WarmUp> warmUps = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean isClosed = new AtomicBoolean();

  RingwayClient(ClientSettings settings, Pool pool, Runnable leaveRing) {
    this.settings = settings;
    this.pool = pool;
    this.leaveRing = leaveRing;
    nearCaches = new NearCaches(pool);
    Loop loop = loops.loops().get(0);
    Lane lane = pool.openClientLane(loop);
    engine = new Engine(loop, lane, settings, workers.callbacks());
  }

  public static ClientBuilder builder() {
    return new ClientBuilder();
  }

  /** Begins a cache. Build each once and keep it: its limits and figures are its own. */
  public <V> CacheBuilder<Object, V> cache(String name, Codec<V> codec) {
    return new CacheBuilder<>(this, name, codec);
  }

  /** Returns a set of counters, each of which lasts this long from its first addition. */
  public Counters counters(String name, Duration life) {
    return new Counters(engine, name, life);
  }

  /** Returns a set of values that have no other copy, such as sessions. */
  public Records records(String name) {
    return new Records(engine, pool, name);
  }

  /** Does not block. */
  public RingHealth health() {
    var lease = pool.membership().lease();
    RingState state = lease.view().state();
    List<String> answering = new ArrayList<>();
    List<String> down = new ArrayList<>();
    for (String address : state.servers().stream().map(Server::address).distinct().toList()) {
      boolean answers =
          lease.view().uses(address) && !pool.health(lease.view().serverAt(address)).isDown();
      (answers ? answering : down).add(address);
    }
    return new RingHealth(
        List.copyOf(answering),
        List.copyOf(down),
        !isClosed.get() && lease.holdsAt(System.nanoTime()),
        state.change() != null,
        state.epoch());
  }

  /** Whether every warm-up that was begun has ended. */
  public boolean isReady() {
    return warmUps.stream().allMatch(warmUp -> warmUp.done().isDone());
  }

  /** Returns how many calls count against {@link ClientBuilder#maxPending} now. */
  public int pending() {
    return engine.pending();
  }

  <K> WarmUp warmUp(
      Stream<? extends K> keys, int keysPerSecond, int maxBatch, ToIntFunction<List<K>> load) {
    Limits.within("keysPerSecond", keysPerSecond, 1, 10_000_000);
    WarmUp warmUp = new WarmUp();
    try {
      workers.loaders().execute(() -> warmUp.run(keys, keysPerSecond, maxBatch, load));
    } catch (RejectedExecutionException closed) {
      throw new IllegalStateException(Engine.CLOSED, closed);
    }
    warmUps.add(warmUp);
    Futures.whenDone(warmUp.done(), () -> warmUps.remove(warmUp));
    return warmUp;
  }

  ClientSettings settings() {
    return settings;
  }

  Engine engine() {
    return engine;
  }

  Workers workers() {
    return workers;
  }

  NearCaches nearCaches() {
    return nearCaches;
  }

  Pool pool() {
    return pool;
  }

  /**
   * Lets pending calls end, with their loaders and writers, for one timeout at most. Then it fails
   * the rest and ends its threads.
   */
  @Override
  public void close() {
    if (isClosed.compareAndSet(false, true)) {
      warmUps.forEach(warmUp -> warmUp.done().cancel(false));
      nearCaches.close();
      engine.close(workers::isBusy);
      pool.close();
      leaveRing.run();
      loops.close();
      workers.close();
    }
  }
}
