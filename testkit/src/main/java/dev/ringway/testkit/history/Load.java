package dev.ringway.testkit.history;

import static org.awaitility.Awaitility.await;

import dev.ringway.testkit.Daemons;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Concurrent clients on shared keys, and their history. Together they make about 250 requests a
 * second, and stop by themselves after two minutes. One thread drives a load.
 */
public final class Load implements AutoCloseable {
  private static final int CLIENTS_PER_DOOR = 2;
  private static final Duration BETWEEN_REQUESTS = Duration.ofMillis(4);
  private static final Duration LONGEST = Duration.ofMinutes(2);
  private static final int KEYS_IN_A_FINAL_READ = 50;

  private final List<Door> doors;
  private final Keys keys;
  private final SplittableRandom random;
  private final long origin = System.nanoTime();
  private final Queue<Operation> history = new ConcurrentLinkedQueue<>();
  private final AtomicInteger answered = new AtomicInteger();
  private final List<CompletableFuture<?>> clients = new ArrayList<>();
  private volatile boolean stopped;

  private Load(List<Door> doors, long seed) {
    this.doors = List.copyOf(doors);
    this.keys = Keys.startingWith("load" + seed + ":");
    this.random = new SplittableRandom(seed);
  }

  /** Writes the first value of each key. The seed names the keys, so use it once on a cache. */
  public static Load seed(List<Door> doors, long seed) {
    Load load = new Load(doors, seed);
    List<String> all = load.keys.all();
    for (int first = 0; first < doors.size(); first++) {
      try (Client client = load.client(doors.get(first))) {
        Mix mix = new Mix("first", client, load.keys, load.random.split());
        for (int i = first; i < all.size(); i += doors.size()) {
          mix.write(all.get(i));
        }
      }
    }
    return load;
  }

  public Keys keys() {
    return keys;
  }

  /** Returns the time on the history's clock. */
  public long now() {
    return System.nanoTime() - origin;
  }

  public void start() {
    for (int i = 0; i < CLIENTS_PER_DOOR * doors.size(); i++) {
      Client client = client(doors.get(i % doors.size()));
      Mix mix = new Mix("client" + i, client, keys, random.split());
      clients.add(
          CompletableFuture.runAsync(
              () -> run(client, mix), work -> Daemons.named("load").newThread(work).start()));
    }
  }

  /** Gives each of these keys a new value, as an application does after a miss. */
  public void refill(List<String> lost) {
    try (Client client = client(doors.get(0))) {
      lost.forEach(new Mix("refill" + now(), client, keys, random.split())::write);
    }
  }

  /** Waits until this many more operations have been answered without an error. */
  public void awaitAnswers(int count) {
    int goal = answered.get() + count;
    await(count + " answered operations")
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollInterval(Duration.ofMillis(10))
        .atMost(Duration.ofMinutes(1))
        .until(() -> answered.get() >= goal);
  }

  /** Stops the clients, and reads every key through every door. */
  public void finish() {
    stopped = true;
    clients.forEach(CompletableFuture::join);
    for (Door door : doors) {
      try (Client client = client(door)) {
        readAll(client);
      }
    }
  }

  /** Returns the keys that one server holds. Its answers stay out of the history. */
  public List<String> keysOn(Door server) {
    List<Operation> reads = new ArrayList<>();
    try (Client client = new Client(server, this::now, reads::add)) {
      readAll(client);
    }
    if (reads.stream().anyMatch(Operation::isUnknown)) {
      throw new IllegalStateException("cannot read the keys at " + server);
    }
    return reads.stream()
        .filter(read -> read.outcome() instanceof Outcome.Found)
        .map(Operation::key)
        .toList();
  }

  /** Records how long each of these keys has left, according to the server that holds it. */
  public void readExpiry(Door server, List<String> keysThere) {
    try (Client client = client(server)) {
      keysThere.forEach(key -> client.ask(key, new Request.Expiry()));
    }
  }

  /** Deletes the keys, off the record, so that they do not burden the next load. */
  public void deleteKeys() {
    try (Client client = new Client(doors.get(0), this::now, unused -> {})) {
      keys.all().forEach(key -> client.ask(key, new Request.Delete()));
    }
  }

  public List<Operation> history() {
    return List.copyOf(history);
  }

  public Verdict verdict() {
    return Checker.check(history());
  }

  /** Tells the clients to stop, without waiting for them. */
  @Override
  public void close() {
    stopped = true;
  }

  private void run(Client client, Mix mix) {
    // Clients wake at the same instants, so that their requests overlap despite the slow pace.
    long period = BETWEEN_REQUESTS.toNanos() * CLIENTS_PER_DOOR * doors.size();
    try (client) {
      while (!stopped && now() < LONGEST.toNanos()) {
        mix.askOnce();
        LockSupport.parkNanos(period - now() % period);
      }
    }
  }

  private void readAll(Client client) {
    List<String> all = keys.all();
    for (int from = 0; from < all.size(); from += KEYS_IN_A_FINAL_READ) {
      client.getAll(all.subList(from, Math.min(from + KEYS_IN_A_FINAL_READ, all.size())));
    }
  }

  private Client client(Door door) {
    return new Client(door, this::now, this::record);
  }

  private void record(Operation operation) {
    history.add(operation);
    if (!operation.isUnknown()) {
      answered.incrementAndGet();
    }
  }
}
