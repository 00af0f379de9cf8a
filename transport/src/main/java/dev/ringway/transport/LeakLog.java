package dev.ringway.transport;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * If {@code RINGWAY_LEAK_LOG} names a file, has Netty track every buffer, and adds each that is
 * lost without a release to that file. The build sets it for the tests and all that they start.
 *
 * <p>A leak shows only after a garbage collection. So there is one at the exit, and since a process
 * may be killed, also some before: after two seconds, and then four times as late each time.
 */
final class LeakLog {
  private static final long FIRST_SWEEP_SECONDS = 2;
  private static final long QUEUEING_NANOS = 20_000_000;

  private LeakLog() {}

  static void startIfAsked() {
    String file = System.getenv().getOrDefault("RINGWAY_LEAK_LOG", "");
    if (!file.isEmpty()) {
      // Netty reads these once. A stack trace for each access would make a server far slower.
      System.getProperties().putIfAbsent("io.netty.leakDetection.targetRecords", "0");
      System.getProperties().putIfAbsent("io.netty.leakDetection.trackClose", "false");
      ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
      ByteBufUtil.setLeakListener((type, records) -> add(Path.of(file), records));
      Runtime.getRuntime().addShutdownHook(new Thread(LeakLog::sweep));
      sweepAfter(FIRST_SWEEP_SECONDS);
    }
  }

  private static void sweepAfter(long seconds) {
    CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS, Runnable::run)
        .execute(
            () -> {
              sweep();
              sweepAfter(4 * seconds);
            });
  }

  /** Another thread queues what was collected, and Netty looks at that in its next allocation. */
  private static void sweep() {
    System.gc();
    LockSupport.parkNanos(QUEUEING_NANOS);
    UnpooledByteBufAllocator.DEFAULT.directBuffer(1).release();
  }

  private static void add(Path file, String records) {
    try {
      Files.writeString(file, "A buffer was never released." + records + "\n\n", CREATE, APPEND);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
