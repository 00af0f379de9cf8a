package dev.ringway.transport;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The threads that do a process's socket work. Several servers may share them. */
public final class EventLoops implements AutoCloseable {
  public static final int MAX_THREADS = 256;

  private static final Logger LOG = LoggerFactory.getLogger(EventLoops.class);

  static {
    LeakLog.startIfAsked();
  }

  private final Driver driver;
  private final EventLoopGroup group;
  private final ScheduledExecutorService timers;
  private final ExecutorService lookups;
  private final List<Loop> loops;

  EventLoops(String name, int threads, Driver driver, BufferBudget budget) {
    this.driver = driver;
    IoHandlerFactory plain = driver.ioHandlers();
    List<Pacer> pacers = new ArrayList<>();
    IoHandlerFactory paced =
        thread -> {
          Pacer pacer = new Pacer(plain.newHandler(thread));
          pacers.add(pacer);
          return pacer;
        };
    group = new MultiThreadIoEventLoopGroup(threads, new DefaultThreadFactory(name), paced);
    timers =
        Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory(name + "-timer", true));
    lookups = Executors.newCachedThreadPool(new DefaultThreadFactory(name + "-dns", true));
    List<Loop> all = new ArrayList<>();
    for (EventExecutor thread : group) {
      int index = all.size();
      all.add(
          new Loop(index, (EventLoop) thread, pacers.get(index), driver, budget, timers, lookups));
    }
    loops = List.copyOf(all);
  }

  /** Starts threads whose names begin with {@code name}. */
  public static EventLoops start(String name, int threads) {
    return start(name, threads, Driver.candidates());
  }

  /** Starts one thread for a few connections, where io_uring has nothing to batch and is slower. */
  public static EventLoops startForClient(String name) {
    List<Driver> drivers = Driver.candidates();
    return start(
        name,
        1,
        drivers.size() == 1
            ? drivers
            : drivers.stream().filter(driver -> driver != Driver.IO_URING).toList());
  }

  private static EventLoops start(String name, int threads, List<Driver> drivers) {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new IllegalArgumentException(
          "the number of threads is %d; use 1 to %d".formatted(threads, MAX_THREADS));
    }
    BufferBudget budget = BufferBudget.forThisJvm();
    for (Driver driver : drivers.subList(0, drivers.size() - 1)) {
      try {
        if (driver.isAvailable()) {
          return new EventLoops(name, threads, driver, budget);
        }
      } catch (IllegalStateException refused) {
        // io_uring can be present and still be denied its locked memory.
        LOG.debug("Not using {}", driver, refused);
      }
    }
    return new EventLoops(name, threads, drivers.get(drivers.size() - 1), budget);
  }

  public List<Loop> loops() {
    return loops;
  }

  Driver driver() {
    return driver;
  }

  EventLoopGroup group() {
    return group;
  }

  /** Closes every connection and ends the threads. */
  @Override
  public void close() {
    loops.forEach(Loop::closeDialled);
    group.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
    timers.shutdownNow();
    lookups.shutdownNow();
  }
}
