package dev.ringway.transport;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.NetUtil;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One socket thread. What is created on a loop stays on it, and so needs no locks. */
public final class Loop implements Executor {
  static final int READ_BYTES = 64 * 1024;

  private final int index;
  private final EventLoop thread;
  private final Pacer pacer;
  private final Driver driver;
  private final BufferBudget budget;
  private final ScheduledExecutorService timers;
  private final Executor lookups;
  private final byte[] readSpace = new byte[READ_BYTES];
  private final SpareArrays spareArrays = new SpareArrays();
  private final ArrayDeque<Runnable> deferred = new ArrayDeque<>();
  private final Runnable runDeferred = this::runDeferred;
  private final ChannelGroup dialled;
  private boolean deferredAreQueued;

  Loop(
      int index,
      EventLoop thread,
      Pacer pacer,
      Driver driver,
      BufferBudget budget,
      ScheduledExecutorService timers,
      Executor lookups) {
    this.index = index;
    this.thread = thread;
    this.pacer = pacer;
    this.driver = driver;
    this.budget = budget;
    this.timers = timers;
    this.lookups = lookups;
    dialled = new DefaultChannelGroup(thread, /* stayClosed= */ true);
  }

  /** This loop's place in {@link EventLoops#loops()}. */
  public int index() {
    return index;
  }

  /** Runs a task on this loop, from any thread. After shutdown it is dropped. */
  @Override
  public void execute(Runnable task) {
    try {
      thread.execute(task);
    } catch (RejectedExecutionException shutDown) {
      // Nothing is left for the task to act on.
    }
  }

  /**
   * Runs a task on this loop after a delay. The timer lives on another thread: one on the loop
   * would cost a kernel timer on each wait for input.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // execute throws nothing
  public void after(Duration delay, Runnable task) {
    timers.schedule(() -> execute(task), delay.toNanos(), TimeUnit.NANOSECONDS);
  }

  /**
   * Runs a task once all input that is ready has been handled, so that the work of many connections
   * can leave in one write. Call it on this loop.
   */
  public void afterReads(Runnable task) {
    deferred.add(task);
    queueDeferred();
  }

  /**
   * Counts clients that have begun, or with -1 ceased, to wait for another server. Among many, the
   * loop gathers input for about 0.1 ms instead of waking for each packet.
   */
  public void addClientsWaiting(int change) {
    pacer.addClientsWaiting(change);
  }

  private void queueDeferred() {
    if (!deferredAreQueued && !deferred.isEmpty()) {
      deferredAreQueued = true;
      execute(runDeferred);
    }
  }

  private void runDeferred() {
    try {
      for (int due = deferred.size(); due > 0; due--) {
        deferred.remove().run();
      }
    } finally {
      deferredAreQueued = false;
      queueDeferred();
    }
  }

  /** Dials without TLS. */
  public void connect(
      Address address,
      boolean keepAlive,
      Duration timeout,
      Function<Connection, Session> connected,
      Consumer<String> failed) {
    connect(address, null, keepAlive, timeout, connected, failed);
  }

  /**
   * Dials an address, looking its name up afresh. Exactly one of the two callbacks runs, later, on
   * this loop. A TLS handshake comes before either, and has the timeout once more.
   */
  public void connect(
      Address address,
      @Nullable ClientTls tls,
      boolean keepAlive,
      Duration timeout,
      Function<Connection, Session> connected,
      Consumer<String> failed) {
    ChannelHandler handler =
        tls == null
            ? new ConnectionHandler(this, Connection.Peer.SERVER, connected)
            : new TlsDial(this, address, tls, timeout, connected, failed);
    dial(address, client(address, keepAlive, timeout).handler(handler), failed);
  }

  Bootstrap client(Address address, boolean keepAlive, Duration timeout) {
    Bootstrap client =
        driver
            .client(address)
            .group(thread)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, Math.toIntExact(timeout.toMillis()));
    driver.configure(address, keepAlive, client::option);
    return client;
  }

  void dial(Address address, Bootstrap client, Consumer<String> failed) {
    Executor resolver = isNumeric(address) ? Runnable::run : lookups;
    resolver.execute(
        () -> {
          try {
            SocketAddress resolved = driver.resolve(address);
            execute(() -> track(client.connect(resolved), failed));
          } catch (UnknownHostException unknown) {
            execute(() -> failed.accept("its host name is unknown"));
          }
        });
  }

  private static boolean isNumeric(Address address) {
    return address instanceof Address.Tcp tcp
        && (NetUtil.isValidIpV4Address(tcp.host()) || NetUtil.isValidIpV6Address(tcp.host()));
  }

  private void track(ChannelFuture attempt, Consumer<String> failed) {
    attempt.addListener(
        ended -> {
          if (ended.isSuccess()) {
            dialled.add(attempt.channel());
          } else {
            // If no socket could be made, this is some other thread.
            execute(() -> failed.accept(SocketErrors.describe(ended.cause())));
          }
        });
  }

  /** Waits until they are closed, since a loop that is shutting down refuses the last steps. */
  void closeDialled() {
    dialled.close().awaitUninterruptibly();
  }

  Pacer pacer() {
    return pacer;
  }

  BufferBudget budget() {
    return budget;
  }

  /** Where a read lands when its connection has nothing left over. */
  byte[] readSpace() {
    return readSpace;
  }

  SpareArrays spareArrays() {
    return spareArrays;
  }

  boolean isCurrentThread() {
    return thread.inEventLoop();
  }
}
