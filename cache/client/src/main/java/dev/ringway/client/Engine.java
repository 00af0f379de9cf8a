package dev.ringway.client;

import dev.ringway.pool.Lane;
import dev.ringway.transport.Loop;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries calls from any thread to the I/O thread, and their ends back.
 *
 * <ul>
 *   <li>A call is pushed on a stack, and only the first of a batch wakes the I/O thread. That takes
 *       the whole stack before it sends anything, so one {@link Check} is recent enough for all.
 *   <li>Calls begin in the order of their arrival.
 *   <li>A call counts against the limits until its caller has been told of its end.
 * </ul>
 */
final class Engine {
  static final String CLOSED = "the client is closed";

  private static final long MAX_PENDING_BYTES = 256 << 20;

  /** The number of pending calls and their bytes share a long, so one addition counts both. */
  private static final int BYTE_BITS = 40;

  private static final long ONE_CALL = 1L << BYTE_BITS;

  private final Loop loop;
  private final Callbacks callbacks;
  private final Dispatcher dispatcher;
  private final OpenCalls open;
  private final Duration timeout;
  private final int maxPending;
  private final Thread ioThread;
  private final AtomicReference<@Nullable Call<?>> inbox = new AtomicReference<>();
  private final AtomicLong pending = new AtomicLong();
  private final Runnable round = this::runRound;
  private final Runnable wakeCallbacks = this::wakeCallbacks;

  /** Stands in the inbox once the engine is closed. */
  private final Call<?> seal = new Call.Blocking(this, new Step[0]);

  private boolean isRoundAskedFor;
  private boolean isWakeAskedFor;

  Engine(Loop loop, Lane lane, ClientSettings settings, Callbacks callbacks) {
    this.loop = loop;
    this.callbacks = callbacks;
    timeout = settings.timeout();
    maxPending = settings.maxPending();
    open = new OpenCalls(loop, timeout);
    dispatcher =
        new Dispatcher(
            lane, Dialect.of(settings.kind()), settings.maxValueBytes(), this::askForRound);
    ioThread = CompletableFuture.supplyAsync(Thread::currentThread, loop).join();
  }

  /** Returns when all steps have ended, each with its own result or failure. */
  void call(Step... steps) {
    if (Thread.currentThread() == ioThread) {
      throw new IllegalStateException("a blocking call on the I/O thread would never end");
    }
    if (steps.length > 0) {
      Call.Blocking call = new Call.Blocking(this, steps);
      enter(call);
      call.await();
    }
  }

  /** Runs {@code outcome} on a callback thread when all steps have ended. */
  <T extends @Nullable Object> CompletableFuture<T> submit(Supplier<T> outcome, Step... steps) {
    return submit(outcome, refusal -> {}, steps);
  }

  /** Tells {@code ifRefused} instead, at once, if the steps are not taken. */
  <T extends @Nullable Object> CompletableFuture<T> submit(
      Supplier<T> outcome, Consumer<RuntimeException> ifRefused, Step... steps) {
    if (steps.length == 0) {
      return CompletableFuture.supplyAsync(outcome, Runnable::run);
    }
    return submit(new Call.Async<>(this, steps, outcome), ifRefused);
  }

  /** Runs {@code outcome} on the executor, and not among the user's callbacks. */
  <T extends @Nullable Object> CompletableFuture<T> submitOn(
      Executor where, Supplier<T> outcome, Consumer<RuntimeException> ifRefused, Step... steps) {
    if (steps.length == 0) {
      return submit(outcome);
    }
    Call.Async<T> call =
        new Call.Async<T>(this, steps, outcome) {
          @Override
          void signal() {
            where.execute(this);
          }
        };
    return submit(call, ifRefused);
  }

  private <T extends @Nullable Object> CompletableFuture<T> submit(
      Call.Async<T> call, Consumer<RuntimeException> ifRefused) {
    try {
      enter(call);
    } catch (CacheOverloadedException | IllegalStateException refusal) {
      ifRefused.accept(refusal);
      call.future.completeExceptionally(refusal);
    }
    return call.future;
  }

  static void requireSuccess(Step... steps) {
    for (Step step : steps) {
      step.requireSuccess();
    }
  }

  private void enter(Call<?> call) {
    long before = pending.getAndAdd(ONE_CALL + call.bytes);
    if (before >> BYTE_BITS >= maxPending || (before & (ONE_CALL - 1)) > MAX_PENDING_BYTES) {
      release(call);
      throw new CacheOverloadedException(
          "%d calls or 256 MiB are pending already; make fewer calls at once, or raise maxPending"
              .formatted(maxPending));
    }
    Call<?> top;
    do {
      top = inbox.get();
      if (top == seal) {
        release(call);
        throw new IllegalStateException(CLOSED);
      }
      call.older = top;
    } while (!inbox.compareAndSet(top, call));
    if (top == null) {
      loop.execute(round);
    }
  }

  void release(Call<?> call) {
    pending.getAndAdd(-ONE_CALL - call.bytes);
  }

  int pending() {
    return (int) (pending.get() >> BYTE_BITS);
  }

  private void askForRound() {
    if (!isRoundAskedFor) {
      isRoundAskedFor = true;
      loop.execute(round);
    }
  }

  private void runRound() {
    isRoundAskedFor = false;
    if (inbox.get() == seal) {
      return;
    }
    Call<?> first = admit(inbox.getAndSet(null));
    dispatcher.beginRound();
    try {
      for (Call<?> call = first; call != null; ) {
        // It leaves the list if it fails at once.
        Call<?> next = call.newer;
        for (Step step : call.steps) {
          dispatcher.start(step);
        }
        call = next;
      }
    } finally {
      dispatcher.endRound();
    }
  }

  /** Adds a stack of calls to the open ones, and returns the oldest. */
  private @Nullable Call<?> admit(@Nullable Call<?> top) {
    Call<?> first = null;
    for (Call<?> call = top; call != null; call = call.older) {
      call.newer = first;
      first = call;
    }
    long now = System.nanoTime();
    for (Call<?> call = first; call != null; ) {
      Call<?> next = call.newer;
      open.add(call, now);
      call = next;
    }
    return first;
  }

  void ended(Call<?> call) {
    open.remove(call);
    call.signal();
  }

  /** One wake-up serves all the calls that the input at hand ends. */
  void callBack(Runnable completion) {
    callbacks.add(completion);
    if (!isWakeAskedFor) {
      isWakeAskedFor = true;
      loop.afterReads(wakeCallbacks);
    }
  }

  private void wakeCallbacks() {
    isWakeAskedFor = false;
    callbacks.wake();
  }

  /** Gives pending calls and the work behind them one timeout to end, then fails all calls. */
  void close(BooleanSupplier isWorkLeft) {
    long end = System.nanoTime() + timeout.toNanos();
    while ((pending() > 0 || isWorkLeft.getAsBoolean()) && System.nanoTime() - end < 0) {
      LockSupport.parkNanos(1_000_000);
    }
    CompletableFuture.runAsync(
            () -> {
              admit(inbox.getAndSet(seal));
              open.failAll(CLOSED);
              dispatcher.lane().close();
              callbacks.wake();
            },
            loop)
        .join();
  }
}
