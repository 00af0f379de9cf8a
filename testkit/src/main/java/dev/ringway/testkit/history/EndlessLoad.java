package dev.ringway.testkit.history;

import dev.ringway.testkit.Daemons;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * One paced client for each door, all on the same keys, judged as they go by a {@link
 * RollingChecker}. One thread drives a load.
 */
public final class EndlessLoad implements AutoCloseable {
  private static final int KEYS_IN_A_PROBE = 24;

  /**
   * What the clients do.
   *
   * @param name starts each key
   * @param period between two requests of one client
   */
  public record Shape(String name, int keys, Duration period, Freshness freshness) {}

  /** Counts of operations. Writes are those that were acknowledged. */
  public record Tally(long operations, long writes, long hits, long failures) {}

  private final Shape shape;
  private final List<Door> doors;
  private final Keys keys;
  private final SplittableRandom random;
  private final LongSupplier clock;
  private final RollingChecker checker;
  private final List<AtomicLong> recordedUntil = new ArrayList<>();
  private final List<CompletableFuture<?>> clients = new ArrayList<>();
  private final LongAdder operations = new LongAdder();
  private final LongAdder writes = new LongAdder();
  private final LongAdder hits = new LongAdder();
  private final LongAdder failures = new LongAdder();
  private int probes;
  private volatile boolean stopped;

  /** The clock gives nanoseconds, and none below zero. */
  public EndlessLoad(Shape shape, List<Door> doors, long seed, LongSupplier clock) {
    this.shape = shape;
    this.doors = List.copyOf(doors);
    this.clock = clock;
    keys = Keys.written(shape.name() + ":", shape.keys());
    random = new SplittableRandom(seed);
    checker = new RollingChecker(shape.freshness());
  }

  public String name() {
    return shape.name();
  }

  public void start() {
    for (Door door : doors) {
      Client client = new Client(door, clock, this::record);
      Mix mix = new Mix("client" + clients.size(), client, keys, random.split());
      AtomicLong progress = new AtomicLong(clock.getAsLong());
      recordedUntil.add(progress);
      clients.add(
          CompletableFuture.runAsync(
              () -> run(client, mix, progress),
              work -> Daemons.named("load").newThread(work).start()));
    }
  }

  public List<Door> doors() {
    return doors;
  }

  /** Writes and reads some keys through the door, and returns whether that worked. */
  public boolean isServedAt(Door door) {
    List<String> some = keys.warm().subList(0, KEYS_IN_A_PROBE);
    try (Client client = new Client(door, clock, this::record)) {
      Mix mix = new Mix("probe" + probes++, client, keys, random.split());
      return some.stream().allMatch(key -> mix.write(key) instanceof Outcome.Done)
          && client.getAll(some).stream().filter(Outcome.Found.class::isInstance).count()
              > some.size() * 3 / 4;
    }
  }

  /** Returns the offences among the operations that have become ripe since the last call. */
  public List<Offence> judge() {
    // A client that has died of a bug must not pass for one that saw nothing wrong.
    clients.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
    return checker.judge(
        recordedUntil.stream().mapToLong(AtomicLong::get).reduce(clock.getAsLong(), Math::min));
  }

  public Tally tally() {
    return new Tally(operations.sum(), writes.sum(), hits.sum(), failures.sum());
  }

  /** Returns how many operations the checker holds. */
  public int remembered() {
    return checker.remembered();
  }

  /** Stops the clients and waits for them, so that the next judgement covers everything. */
  public void finish() {
    close();
    clients.forEach(CompletableFuture::join);
    recordedUntil.clear();
  }

  @Override
  public void close() {
    stopped = true;
  }

  private void run(Client client, Mix mix, AtomicLong progress) {
    long period = shape.period().toNanos();
    try (client) {
      while (!stopped) {
        mix.askOnce();
        progress.set(clock.getAsLong());
        // At the same instants as the others, so that requests overlap despite the slow pace.
        LockSupport.parkNanos(period - clock.getAsLong() % period);
      }
    }
  }

  private void record(Operation operation) {
    checker.record(operation);
    operations.increment();
    if (operation.isUnknown()) {
      failures.increment();
    } else if (operation.outcome() instanceof Outcome.Found) {
      hits.increment();
    } else if (operation.request() instanceof Request.Write && operation.isDone()) {
      writes.increment();
    }
  }
}
